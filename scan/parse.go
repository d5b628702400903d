package scan

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
)

// Parse reads all of candidate as one URL of any scheme, email, host or IP address,
// as Options.Lines does. Junk gives a rejected Record. No filter or gate applies, so
// only Options.Redact masks anything.
func (s *Scanner) Parse(candidate string) (r Record) {
	p, _ := s.spareParsers.Get().(*recordParser)
	if p == nil {
		p = s.newRecordParser()
	}
	if !p.allowsPlain || !p.parsePlain(&r, candidate) {
		p.parseAny(&r, candidate)
	}
	s.spareParsers.Put(p)
	return r
}

// A recordParser is what one call of Parse uses, and leaves for the next.
type recordParser struct {
	parser *engine.Parser
	filler *recordFiller
	// allowsPlain says that no option adds to a Record, or hides anything of it.
	allowsPlain bool
}

func (s *Scanner) newRecordParser() *recordParser {
	layout := &s.layout
	addsColumns := layout.hasInputFields() || slices.Contains(layout.columns, column.Line)
	return &recordParser{
		parser:      engine.NewParser(&s.plan.Rules, column.NewSchema(layout.columns, s.masking(false))),
		filler:      layout.newFiller(),
		allowsPlain: !addsColumns && !s.redact && s.plan.Rules.Base == nil,
	}
}

func (p *recordParser) parseAny(r *Record, candidate string) {
	p.filler.fill(p.parser.Parse(candidate))
	*r = p.filler.record
	r.Source = ""
}

// parsePlain is parseAny, several times as fast, for most URLs and names. It reports false, and leaves r empty, for the rest.
func (p *recordParser) parsePlain(r *Record, candidate string) bool {
	url, resolved := p.parser.ParsePlain(candidate)
	if url == nil {
		return false
	}
	r.OriginalMatch = strings.Clone(candidate) // which may be a small piece of a large text
	r.EndOffset = int64(len(candidate))
	r.Status = Accepted
	r.CandidateType = TypeURL
	if url.Scheme == "" {
		r.CandidateType = TypeDomain
	}
	setParts(r, url)
	setAcceptedHost(r, resolved)
	return true
}

func setParts(r *Record, url *parse.PlainURL) {
	r.Scheme = url.Scheme
	r.Userinfo = url.Userinfo.Of(r.OriginalMatch)
	r.FullHost = url.Host.Of(r.OriginalMatch)
	r.Port = url.Port.Of(r.OriginalMatch)
	r.Path = url.Path.Of(r.OriginalMatch)
	r.Query = url.Query.Of(r.OriginalMatch)
	r.Fragment = url.Fragment.Of(r.OriginalMatch)
}

func setAcceptedHost(r *Record, h *host.Host) {
	name := r.FullHost
	if name != string(h.Name) {
		name = string(h.Name)
	}
	r.NormalizedHost = name
	r.UnicodeHost = idn.ToUnicode(name)
	r.HostType = record.HostTypeNames[h.Type]
	r.SuffixSection = h.Section()
	r.PublicSuffix = name[h.Suffix:]
	if h.PrivateDomain >= 0 {
		r.PrivateDomain = name[h.PrivateDomain:]
	}
	if h.Domain >= 0 {
		r.RegistrableDomain = name[h.Domain:]
		r.Subdomain = strings.TrimSuffix(name[:h.Domain], ".")
		r.DomainLabel = name[h.Domain : h.Suffix-len(".")]
	}
}
