package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"sync"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
	"github.com/domscan/domscan/internal/secret"
	"github.com/domscan/domscan/internal/stamp"
	"github.com/domscan/domscan/internal/view"
)

// hitFacts are what a hit's record and surroundings add to it.
type hitFacts struct {
	time stamp.Time
	// group is what its key has beside the host.
	group []byte
	// shown are its column.Facts, which all hits of a record share.
	shown       []byte
	recordStart int
	secretCells []secret.Span // of the record, which only its header shows to be secrets
}

// A factTaker works out the facts of hits, and once for each record those that they share.
type factTaker struct {
	plan    *Plan
	reader  *fields.Reader
	sources *sourceNumbers
	masker  *rows.FieldMasker // nil unless the plan looks for secrets in records
	judge   *policy.Judge     // nil unless a list's field is in the key

	ofHits []hitFacts

	text       []byte
	source     uint32
	commitTime stamp.Time
	ofRecord   hitFacts
	hasRecord  bool
	store      []byte // holds the facts' texts
	storeStart int    // where those that were added since the last sift start
	value      []byte
	parts      parse.Parts
}

func newFactTaker(plan *Plan, reader *fields.Reader, sources *sourceNumbers) factTaker {
	t := factTaker{plan: plan, reader: reader, sources: sources}
	if reader != nil && plan.looksForSecrets() {
		t.masker = rows.NewFieldMasker(reader)
	}
	if plan.Records.By.ListFields != nil {
		t.judge = policy.NewJudge(&plan.Rules, false)
	}
	return t
}

func (t *factTaker) startChunk(chunk *input.Chunk) {
	t.text = chunk.Text
	t.commitTime = chunk.Change.Time
	t.ofHits = t.ofHits[:0]
	t.leaveRecord()
	if t.plan.Records.By.Source {
		t.source = t.sources.of(chunk.Source)
	}
	if t.masker != nil {
		t.masker.Reset(chunk.Text)
	}
}

func (t *factTaker) leaveRecord() { t.hasRecord = false }

// holdsMuch reports whether the hits so far should be sifted, to free their facts.
func (t *factTaker) holdsMuch() bool { return len(t.store)-t.storeStart > 256<<10 }

// forgetHits frees the facts of the hits so far, but for those of the record in hand.
func (t *factTaker) forgetHits() {
	t.ofHits = t.ofHits[:0]
	t.store = t.store[:0]
	if t.hasRecord {
		t.ofRecord.group = t.keep(t.ofRecord.group)
		t.ofRecord.shown = t.keep(t.ofRecord.shown)
	}
	t.storeStart = len(t.store)
}

func (t *factTaker) keep(text []byte) []byte {
	t.store = append(t.store, text...)
	return t.store[len(t.store)-len(text):]
}

// add appends the facts of a hit in the record in hand to ofHits.
func (t *factTaker) add(h *lex.Hit) {
	if !t.hasRecord {
		t.readRecord()
	}
	t.ofHits = append(t.ofHits, t.ofRecord)
	facts := &t.ofHits[len(t.ofHits)-1]
	by, start := &t.plan.Records.By, len(t.store)
	if !by.Scheme && t.judge == nil {
		return
	}
	t.store = append(t.store, facts.group...)
	if t.judge != nil {
		matched := t.judge.Judge(h.Host, policy.ContextOf(h)).Pattern
		for _, index := range by.ListFields {
			t.store = column.AppendFact(t.store, view.Bytes(matched.Value(index)))
		}
	}
	if by.Scheme {
		t.store = append(t.store, t.schemeOf(h)...)
	}
	facts.group = t.store[start:]
}

func (t *factTaker) readRecord() {
	t.hasRecord = true
	facts := &t.ofRecord
	if t.reader != nil {
		facts.recordStart = t.reader.Start
	}
	switch {
	case t.plan.Input.Diff != nil:
		facts.time = t.commitTime
	case t.plan.Records.NeedsTime:
		facts.time = t.reader.Time()
	}
	if t.masker != nil {
		facts.secretCells = t.masker.SecretCells()
	}
	start := len(t.store)
	t.appendGroup()
	facts.group = t.store[start:]
	if t.plan.Schema.NeedsFacts() {
		start = len(t.store)
		t.appendShown()
		facts.shown = t.store[start:]
	}
}

// longestGroup is the longest that is kept as it is. A longer one is replaced by its hash.
const longestGroup = 1 << 10

func (t *factTaker) appendGroup() {
	by, start := &t.plan.Records.By, len(t.store)
	if by.Source {
		t.store = binary.LittleEndian.AppendUint32(t.store, t.source)
	}
	switch time := t.ofRecord.time; {
	case by.Hour:
		t.store = appendHours(t.store, time.Hour())
	case by.Day:
		t.store = appendHours(t.store, time.Day())
	}
	t.appendGroupedFields()
	if len(t.store)-start > longestGroup {
		hash := sha256.Sum256(t.store[start:])
		t.store = append(t.store[:start], hash[:]...)
	}
}

func (t *factTaker) appendGroupedFields() {
	for _, slot := range t.plan.Records.By.Fields {
		t.value = t.reader.AppendField(t.value[:0], slot)
		t.store = column.AppendFact(t.store, t.value)
	}
}

func appendHours(dst []byte, t stamp.Time) []byte {
	const hour = 3600e9
	return binary.LittleEndian.AppendUint32(dst, uint32(t/hour))
}

func (t *factTaker) appendShown() {
	t.store = column.StartFacts(t.store, t.ofRecord.time)
	for _, slot := range t.plan.Records.Shown {
		if t.plan.Schema.Masking() != column.MaskNothing {
			t.value = t.masker.AppendField(t.value[:0], slot)
		} else {
			t.value = t.reader.AppendField(t.value[:0], slot)
		}
		t.store = column.AppendFact(t.store, t.value)
	}
	if t.plan.Schema.Needs().Has(column.NeedsFieldsDigest) {
		start := len(t.store)
		t.appendGroupedFields()
		digest := sha256.Sum256(t.store[start:])
		t.store = column.AppendFact(t.store[:start], digest[:])
	}
}

// schemeOf returns what the scheme column shows for a hit.
func (t *factTaker) schemeOf(h *lex.Hit) string {
	rules := &t.plan.Rules
	if text, h := h.Readable(t.text); h.Kind == record.Email && (parse.HasMailto(h) || lex.FollowsMailto(text[:h.Start])) {
		return "mailto"
	}
	t.parts.ReadEndpoint(t.text, h, rules.EscapesFor(h))
	if rules.Base != nil && h.Kind.IsURL() {
		rules.Base.LendEndpoint(h, &t.parts)
	}
	return t.parts.Scheme
}

// sourceNumbers stand for the sources' names in keys. They differ from run to run, and are never shown.
type sourceNumbers struct {
	mu     sync.Mutex
	byName map[string]uint32
}

func (s *sourceNumbers) of(name string) uint32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byName == nil {
		s.byName = map[string]uint32{}
	}
	number, isKnown := s.byName[name]
	if !isKnown {
		number = uint32(len(s.byName))
		s.byName[name] = number
	}
	return number
}
