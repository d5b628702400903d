package pattern

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"

	"github.com/domscan/domscan/internal/idn"
)

// Texts that look the same have the same skeleton. It is that of UTS 39, without accents, and with the digits that imitators take for letters.

var byteSkeletons = func() (all [256]byteSkeleton) {
	for c := range all {
		all[c] = byteSkeleton{[2]byte{byte(c)}, 1}
	}
	for c, text := range map[byte]string{'0': "o", '1': "l", 'i': "l", '3': "e", '4': "a", '5': "s", 'm': "rn", 'w': "vv", '_': "-"} {
		all[c].size = uint8(copy(all[c].text[:], text))
	}
	return all
}()

type byteSkeleton struct {
	text [2]byte
	size uint8
}

func skeletonOf(text string) string { return string(appendSkeleton(nil, text)) }

func appendSkeleton(skeleton []byte, text string) []byte {
	if !idn.IsASCII(text) {
		text = strings.Map(withoutAccent, confusables.Skeleton(text))
	}
	size := len(skeleton)
	room := slices.Grow(skeleton, 2*len(text))[:size+2*len(text)]
	for i := range len(text) {
		s := &byteSkeletons[text[i]] // without a branch, which would often be mispredicted
		room[size], room[size+1] = s.text[0], s.text[1]
		size += int(s.size)
	}
	return room[:size]
}

func withoutAccent(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return unicode.ToLower(r)
}
