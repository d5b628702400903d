package gitignore

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/domscan/domscan/internal/input/readerr"
)

// The layout of an index, as in gitformat-index(5).
const (
	indexSignature  = "DIRC"
	indexHeaderSize = 12
	sha1Size        = 20
	sha256Size      = 32

	entryModeOffset = 24
	entryStatSize   = 40
	entryAlignment  = 8
	flagsSize       = 2
	extendedFlag    = 0x4000
	nameLengthMask  = 0xfff
	modeTypeMask    = 0o170000
	modeSubmodule   = 0o160000

	prefixedNamesVersion = 4

	extensionHeaderSize = 8
	splitExtension      = "link"
	sparseExtension     = "sdir"
)

var errCorruptIndex = errors.New("the git index is truncated or corrupt")

// An index is what one index file says.
type index struct {
	paths      []string // one that ends in "/" is a submodule or a sparse folder, whose files are not listed
	sharedHash []byte   // names the index that this one amends, if it is split
	deletions  []byte   // starts with the bitmap of the shared paths that are gone
}

// readIndexPaths returns the paths in a repository's index, in no order.
func readIndexPaths(path string) ([]string, error) {
	own, err := readIndex(path)
	if isMissing(err) { // nothing was added yet
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if isSplit := slices.ContainsFunc(own.sharedHash, func(b byte) bool { return b != 0 }); !isSplit {
		return own.paths, nil
	}
	sharedName := "sharedindex." + hex.EncodeToString(own.sharedHash)
	shared, err := readIndex(filepath.Join(filepath.Dir(path), sharedName))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sharedName, readerr.WithoutPath(err))
	}
	isDeleted, ok := decodeBitmap(own.deletions, len(shared.paths))
	if !ok {
		return nil, errCorruptIndex
	}
	paths := own.paths
	for i, path := range shared.paths {
		if !isDeleted[i] {
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func readIndex(path string) (index, error) {
	data, err := readFile(path, maxIndexSize)
	if err != nil {
		return index{}, err
	}
	return parseIndex(data)
}

// parseIndex tries both hash sizes, since only git's config names the hash: with the wrong one,
// the lengths in the file do not add up. Like git, it does not verify the checksum, which is optional.
func parseIndex(data []byte) (index, error) {
	if len(data) < indexHeaderSize || !bytes.HasPrefix(data, []byte(indexSignature)) {
		return index{}, errCorruptIndex
	}
	version := binary.BigEndian.Uint32(data[4:])
	count := binary.BigEndian.Uint32(data[8:])
	if version < 2 || version > 4 {
		return index{}, fmt.Errorf("version %d of the git index is not supported", version)
	}
	for _, hashSize := range []int{sha1Size, sha256Size} {
		parser := indexParser{rest: data[indexHeaderSize:], version: version, hashSize: hashSize}
		if err := parser.parse(count); !errors.Is(err, errCorruptIndex) {
			return parser.index, err
		}
	}
	return index{}, errCorruptIndex
}

type indexParser struct {
	index
	rest     []byte
	version  uint32
	hashSize int
	name     []byte // of the latest entry
}

func (p *indexParser) parse(count uint32) error {
	if len(p.rest) < p.hashSize {
		return errCorruptIndex
	}
	p.rest = p.rest[:len(p.rest)-p.hashSize] // the checksum
	for range count {
		if !p.parseEntry() {
			return errCorruptIndex
		}
	}
	err := p.parseExtensions()
	if lacksName := p.sharedHash == nil && slices.Contains(p.paths, ""); lacksName {
		return errCorruptIndex
	}
	return err
}

func (p *indexParser) take(size int) (taken []byte, ok bool) {
	if size < 0 || size > len(p.rest) {
		return nil, false
	}
	taken = p.rest[:size]
	p.rest = p.rest[size:]
	return taken, true
}

func (p *indexParser) parseEntry() bool {
	restBefore := len(p.rest)
	head, ok := p.take(entryStatSize + p.hashSize + flagsSize)
	if !ok {
		return false
	}
	flags := binary.BigEndian.Uint16(head[len(head)-flagsSize:])
	if flags&extendedFlag != 0 {
		if _, ok := p.take(flagsSize); !ok {
			return false
		}
	}
	if !p.parseName() {
		return false
	}
	if hasStatedLength := min(len(p.name), nameLengthMask) == int(flags&nameLengthMask); !hasStatedLength {
		return false
	}
	path := string(p.name)
	if mode := binary.BigEndian.Uint32(head[entryModeOffset:]); mode&modeTypeMask == modeSubmodule && path != "" {
		path += "/"
	}
	p.paths = append(p.paths, path) // "" updates a shared entry, and is the path of no file
	if p.version == prefixedNamesVersion {
		return true
	}
	size := restBefore - len(p.rest)
	_, ok = p.take((entryAlignment - size%entryAlignment) % entryAlignment)
	return ok
}

func (p *indexParser) parseName() bool {
	dropped := len(p.name)
	if p.version == prefixedNamesVersion {
		var ok bool
		dropped, ok = p.parseDroppedLength()
		if !ok {
			return false
		}
	}
	ending, rest, ok := bytes.Cut(p.rest, []byte{0})
	p.name = append(p.name[:len(p.name)-dropped], ending...)
	p.rest = rest
	return ok
}

// parseDroppedLength reads by how much the previous name is shortened, in the varint of git's packs.
func (p *indexParser) parseDroppedLength() (dropped int, ok bool) {
	for {
		next, ok := p.take(1)
		if !ok {
			return 0, false
		}
		dropped = dropped<<7 | int(next[0]&0x7f)
		if dropped < 0 || dropped > len(p.name) {
			return 0, false
		}
		if isLast := next[0]&0x80 == 0; isLast {
			return dropped, true
		}
		dropped++
	}
}

func (p *indexParser) parseExtensions() error {
	for len(p.rest) > 0 {
		head, ok := p.take(extensionHeaderSize)
		if !ok {
			return errCorruptIndex
		}
		body, ok := p.take(int(binary.BigEndian.Uint32(head[4:])))
		if !ok {
			return errCorruptIndex
		}
		name := string(head[:4])
		isOptional := 'A' <= name[0] && name[0] <= 'Z'
		switch {
		case isOptional || name == sparseExtension:
		case name != splitExtension:
			return fmt.Errorf("the extension %q of the git index is not supported", name)
		case len(body) < p.hashSize:
			return errCorruptIndex
		default:
			p.sharedHash = body[:p.hashSize]
			p.deletions = body[p.hashSize:]
		}
	}
	return nil
}
