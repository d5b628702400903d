package rows

import (
	"bytes"
	"math"
	"slices"
	"sort"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/secret"
)

// A long line is searched for secrets in windows. Each surrounds a block at a fixed offset
// in the input, so what is masked cannot depend on how the input was cut into chunks.
// A window holds any match whose anchor is in its block, and fits in a chunk's context.
const (
	secretBlock  = 8 << 10
	secretBehind = lex.MaxMatch + 2*lineReach
	secretAhead  = lex.MaxMatch
)

// A SecretLocator tells the findings of one chunk where the secrets around them are. It
// searches a line once, however many findings it has. It is not safe for concurrent use.
type SecretLocator struct {
	finder     *secret.Finder
	wholeLines bool

	text   []byte
	offset int64 // of text in its source

	// What was searched last.
	window   secret.Span
	line     secret.Span
	isShared bool // any hit in the line would have led to just this line
	secrets  []secret.Span

	ofRun *SecretLocator // for the text of the last encoded run
}

// NewSecretLocator returns a SecretLocator. wholeLines says that chunks are cut only between lines, which stand alone.
func NewSecretLocator(wholeLines bool) *SecretLocator {
	return &SecretLocator{finder: secret.NewFinder(), wholeLines: wholeLines}
}

// Reset starts on a chunk's text, which is at an offset in its source.
func (l *SecretLocator) Reset(text []byte, offset int64) {
	l.text = text
	l.offset = offset
	l.isShared = false
}

// Locate sets the Secrets of a finding that was just taken from a hit.
func (l *SecretLocator) Locate(f *Finding, h *lex.Hit) {
	l.searchAround(h)
	if h.Decoded != nil {
		l.locateInRun(f, h)
		return
	}
	f.Secrets = l.touching(int(f.Shift), int(f.Shift)+len(f.Match.Text))
}

// searchAround finds the secrets in a hit's line.
func (l *SecretLocator) searchAround(h *lex.Hit) {
	match := secret.Span{Start: int(h.Start), End: int(h.End)}
	window := secret.Span{End: len(l.text)}
	if !l.wholeLines {
		window = l.windowAround(h)
	}
	isSearched := l.isShared && window == l.window && l.line.Start <= match.Start && match.End <= l.line.End
	if !isSearched {
		l.search(window, match)
	}
}

// touching returns the secrets that were found between two positions, or nil.
func (l *SecretLocator) touching(start, end int) []secret.Span {
	first := sort.Search(len(l.secrets), func(i int) bool { return l.secrets[i].End > start })
	past := sort.Search(len(l.secrets), func(i int) bool { return l.secrets[i].Start >= end })
	if first >= past {
		return nil
	}
	return l.secrets[first:past]
}

// AddSecrets adds those of some spans that touch the finding's text.
func (f *Finding) AddSecrets(spans []secret.Span) {
	start, end := int(f.Shift), int(f.Shift)+len(f.Match.Text)
	for _, span := range spans {
		if written := start + int(f.Match.Hit.Start); f.encodedSize > 0 { // then its text is within a cell, or not at all
			if span.End <= written || written+int(f.encodedSize) <= span.Start {
				continue
			}
			span = secret.Span{Start: start, End: end}
		}
		if span.Start < end && start < span.End {
			f.Secrets = secret.Merge(append(slices.Clone(f.Secrets), span))
		}
	}
}

// locateInRun searches the decoded text that the finding has. If the run is within a secret, all of that is one.
func (l *SecretLocator) locateInRun(f *Finding, h *lex.Hit) {
	shift := int(f.Shift)
	if l.touching(int(h.HostStart), int(h.HostEnd)) != nil {
		f.Secrets = []secret.Span{{Start: shift, End: shift + len(f.Match.Text)}}
		return
	}
	run := h.Decoded
	if l.ofRun == nil {
		l.ofRun = &SecretLocator{finder: l.finder, wholeLines: true}
	}
	if isNewRun := len(l.ofRun.text) == 0 || &l.ofRun.text[0] != &run.Text[0]; isNewRun {
		l.ofRun.Reset(run.Text, 0)
	}
	l.ofRun.searchAround(&run.Hit)
	moved := int(h.Start - run.Hit.Start)
	for _, span := range l.ofRun.touching(shift-moved, shift-moved+len(f.Match.Text)) {
		f.Secrets = append(f.Secrets, secret.Span{Start: span.Start + moved, End: span.End + moved})
	}
}

func (l *SecretLocator) windowAround(h *lex.Hit) secret.Span {
	blockStart := int(h.Anchor) - int((l.offset+int64(h.Anchor))%secretBlock)
	return secret.Span{
		Start: max(min(blockStart-secretBehind, int(h.Start)), 0),
		End:   min(max(blockStart+secretBlock+secretAhead, int(h.End)), len(l.text)),
	}
}

// search finds the secrets in as much of a match's line as lies in a window.
func (l *SecretLocator) search(window, match secret.Span) {
	l.window = window
	l.line = secret.Span{Start: l.lineStart(match.Start), End: l.lineEnd(match.End)}
	l.isShared = l.lineEnd(match.Start) == l.line.End
	found := l.finder.Find(l.text[l.line.Start:l.line.End])

	l.secrets = nil // the findings keep the last ones
	for _, span := range found {
		l.secrets = append(l.secrets, secret.Span{Start: l.line.Start + span.Start, End: l.line.Start + span.End})
	}
	if isCut := l.line.End == window.End && window.End < len(l.text); isCut {
		unsearched := secret.Span{Start: window.End, End: math.MaxInt32}
		l.secrets = secret.Merge(append(l.secrets, unsearched))
	}
}

// lineStart returns where the line around text[i] starts, before any soft breaks.
func (l *SecretLocator) lineStart(i int) int {
	for {
		lf := l.window.Start + lastLineFeed(l.text[l.window.Start:i])
		if lf < l.window.Start || !l.isLikelySoftBreak(lf) {
			return lf + 1
		}
		i = lf
	}
}

// lastLineFeed returns the last LF in text, or -1. It searches forward within blocks, since only that is vectorized.
func lastLineFeed(text []byte) int {
	const block = 256
	for end := len(text); end > 0; end -= block {
		last := -1
		for i := max(end-block, 0); ; i = last + 1 {
			n := bytes.IndexByte(text[i:end], '\n')
			if n < 0 {
				break
			}
			last = i + n
		}
		if last >= 0 {
			return last
		}
	}
	return -1
}

// lineEnd returns where the line around text[i] ends, after any soft breaks.
func (l *SecretLocator) lineEnd(i int) int {
	for {
		n := bytes.IndexByte(l.text[i:l.window.End], '\n')
		if n < 0 {
			return l.window.End
		}
		if !l.isLikelySoftBreak(i + n) {
			return i + len(bytes.TrimSuffix(l.text[i:i+n], []byte("\r")))
		}
		i += n + 1
	}
}

// isLikelySoftBreak tells quoted-printable's line break at text[lf] from a line that ends in
// Base64's padding: its line is as full as an encoder makes it, or has an encoded "=".
func (l *SecretLocator) isLikelySoftBreak(lf int) bool {
	const fullLine, longestLine = 70, 80
	if l.wholeLines || reading.IsBreak(l.text, lf) {
		return false
	}
	line := l.text[max(lf-longestLine-1, 0):lf]
	line = line[bytes.LastIndexByte(line, '\n')+1:]
	return fullLine <= len(line) && len(line) <= longestLine || bytes.Contains(line, []byte("=3D"))
}

// IsHostSecret reports whether what was taken for a host is a part of one of the finding's Secrets.
func (f *Finding) IsHostSecret() bool {
	h := &f.Match.Hit
	start, end := int(f.Shift+h.HostStart), int(f.Shift+h.HostEnd)
	return start < end && slices.ContainsFunc(f.Secrets, func(s secret.Span) bool { return s.Start < end && start < s.End })
}

// A maskedMatch is a finding's match with a secret.Mask in the place of each secret.
type maskedMatch struct {
	column.Match
	spans []secret.Span // in the text as it was
}

// mask sets m from a finding.
func (m *maskedMatch) mask(f *Finding) {
	written := &f.Match.Hit
	m.listSpans(f)
	text := secret.AppendMasked(m.Text[:0], f.Match.Text, m.spans)
	m.Match = f.Match
	m.Text = text

	h := &m.Hit
	h.Start, _ = m.moved(written.Start)
	h.Authority, _ = m.moved(written.Authority)
	h.HostStart, _ = m.moved(written.HostStart)
	_, h.HostEnd = m.moved(written.HostEnd)
	_, h.End = m.moved(written.End)
	h.Path, _ = m.moved(written.Path)
	h.Path = max(h.Path, h.HostEnd)
	if written.Path == written.End {
		h.Path = h.End
	}
}

// listSpans lists a finding's secrets, and what the lexer took for userinfo.
func (m *maskedMatch) listSpans(f *Finding) {
	m.spans = m.spans[:0]
	shift, text, h := int(f.Shift), f.Match.Text, &f.Match.Hit
	for _, s := range f.Secrets {
		m.spans = append(m.spans, secret.Span{Start: max(s.Start-shift, 0), End: min(s.End-shift, len(text))})
	}
	isMasked := func(s secret.Span) bool { return s.Start < int(h.HostStart) && int(h.Authority) < s.End }
	if hasUserinfo(h) && !slices.ContainsFunc(m.spans, isMasked) {
		userinfo := bytes.TrimSuffix(text[h.Authority:h.HostStart], []byte("@"))
		m.spans = secret.Merge(append(m.spans, secret.Span{Start: int(h.Authority), End: int(h.Authority) + len(userinfo)}))
	}
}

func hasUserinfo(h *lex.Hit) bool {
	return h.Kind != record.Email && h.HostStart-h.Authority > int32(len("@"))
}

// moved returns where a position is once the text is masked. One within a secret is either before or after its mask.
func (m *maskedMatch) moved(position int32) (before, after int32) {
	moved := position
	for _, s := range m.spans {
		switch {
		case int(position) <= s.Start:
			return moved, moved
		case int(position) < s.End:
			moved -= position - int32(s.Start)
			return moved, moved + int32(len(secret.Mask))
		}
		moved += int32(len(secret.Mask) - (s.End - s.Start))
	}
	return moved, moved
}
