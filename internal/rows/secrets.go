package rows

import (
	"bytes"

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
	showsText  bool

	text   []byte
	offset int64 // of text in its source

	// What was searched last.
	window   secret.Span
	line     secret.Span
	isShared bool // any hit in the line would have led to just this line
	scope    secret.Scope
	secrets  *secret.Secrets
	// searchedTo is where a window cuts the line short, if it does.
	searchedTo int

	ofRun *SecretLocator // for the text of the last encoded run
}

// NewSecretLocator returns a SecretLocator. wholeLines says that chunks are cut only between lines, which stand alone.
// Without showsText, the columns show only schemes and hosts, and so it may take all other text for masked.
func NewSecretLocator(wholeLines, showsText bool) *SecretLocator {
	return &SecretLocator{finder: secret.NewFinder(), wholeLines: wholeLines, showsText: showsText}
}

// Reset starts on a chunk's text, which is at an offset in its source.
func (l *SecretLocator) Reset(text []byte, offset int64) {
	l.text = text
	l.offset = offset
	l.isShared = false
}

// Locate tells a finding that was just taken from a hit what must not be shown of it.
func (l *SecretLocator) Locate(f *Finding, h *lex.Hit) {
	m := &f.Match
	isBare := l.isBare(h)
	if onlyUserinfoCounts := !isBare && h.Decoded == nil && !l.showsText; onlyUserinfoCounts { // as with nearly all
		if l.mayBeInUserinfo(h) {
			l.searchAround(h, secret.OnlyUserinfo)
			m.IsHostSecret = l.secrets.HoldHost(hostOf(h), false)
		}
		return
	}
	mayBeSecret := isBare || h.Decoded != nil || l.mayBeInUserinfo(h)
	l.searchAround(h, secret.EverySecret)
	m.IsHostSecret = mayBeSecret && l.secrets.HoldHost(hostOf(h), isBare)
	from := min(l.secrets.From, l.searchedTo) - int(f.Shift)
	if h.Decoded != nil {
		from = l.locateInRun(f, h)
	}
	m.MaskFrom = int32(max(from, 0))
}

// isBare reports whether a hit is neither a URL nor an email. P@ss.w0rd is no email, though the table has it as a faulty one.
func (l *SecretLocator) isBare(h *lex.Hit) bool {
	if h.Kind == record.Email {
		return h.ContextReason != record.NoReason || !l.finder.IsKnownHost(h.Host)
	}
	return h.Kind != record.URL
}

func hostOf(h *lex.Hit) secret.Span { return secret.Span{Start: int(h.HostStart), End: int(h.HostEnd)} }

func (l *SecretLocator) mayBeInUserinfo(h *lex.Hit) bool {
	end := min(int(h.HostEnd)+secret.LongestUserinfo, len(l.text))
	if lf := bytes.IndexByte(l.text[h.HostEnd:end], '\n'); lf >= 0 && reading.IsBreak(l.text, int(h.HostEnd)+lf) {
		end = int(h.HostEnd) + lf
	}
	return l.finder.MayEndUserinfo(l.text, secret.Span{Start: int(h.HostEnd), End: end})
}

// searchAround finds at least those secrets in a hit's line.
func (l *SecretLocator) searchAround(h *lex.Hit, wanted secret.Scope) {
	match := secret.Span{Start: int(h.Start), End: int(max(h.End, h.Path))}
	window := secret.Span{End: len(l.text)}
	if !l.wholeLines {
		window = l.windowAround(h)
	}
	isSearched := l.isShared && window == l.window && l.line.Start <= match.Start && match.End <= l.line.End
	if !isSearched || l.scope < wanted {
		l.scope = wanted
		l.search(window, match)
	}
}

// locateInRun searches the decoded text that the finding has, and returns where the mask starts in that.
func (l *SecretLocator) locateInRun(f *Finding, h *lex.Hit) (from int) {
	run := h.Decoded
	if l.ofRun == nil {
		l.ofRun = NewSecretLocator(true, true)
	}
	if isNewRun := len(l.ofRun.text) == 0 || &l.ofRun.text[0] != &run.Text[0]; isNewRun {
		l.ofRun.Reset(run.Text, 0)
	}
	l.ofRun.searchAround(&run.Hit, secret.EverySecret)
	f.Match.IsHostSecret = f.Match.IsHostSecret || l.ofRun.secrets.HoldHost(hostOf(&run.Hit), l.isBare(h))
	if followsTrigger := l.secrets.From < int(h.End); followsTrigger {
		return 0
	}
	return l.ofRun.secrets.From - int(run.Hit.Start-f.Match.Hit.Start)
}

// MaskCells adds to what Locate found the cells of the hit's record that only their column's name shows to be secrets.
func (l *SecretLocator) MaskCells(f *Finding, h *lex.Hit, cells []secret.Span) {
	m := &f.Match
	for _, cell := range cells {
		from := max(cell.Start-int(f.Shift), 0)
		if h.Decoded != nil && cell.Start < int(h.End) {
			from = 0
		}
		m.MaskFrom = min(m.MaskFrom, int32(from))
		m.IsHostSecret = m.IsHostSecret || l.isBare(h) && cell.Start < int(h.HostEnd) && int(h.HostStart) < cell.End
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
	l.secrets = l.finder.Find(l.text, l.line, l.scope)
	l.searchedTo = secret.NoTrigger
	if isCut := l.line.End == window.End && window.End < len(l.text); isCut {
		l.searchedTo = window.End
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
