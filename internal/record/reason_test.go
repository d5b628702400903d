package record

import (
	"maps"
	"testing"
)

// A constant without a row in Reasons would read as accepted.
func TestEveryReasonIsDefined(t *testing.T) {
	codes := map[string]bool{}
	for reason := NoReason + 1; reason < reasonCount; reason++ {
		def := Reasons[reason]
		if def.Code == "" || def.Sentence == "" || def.Status == Accepted || codes[def.Code] {
			t.Errorf("reason %d needs a code of its own, a sentence and a status: %+v", reason, def)
		}
		codes[def.Code] = true
	}
}

func TestReasonCounts(t *testing.T) {
	counts := ReasonCounts{NoReason: 5, IPAddress: 1}
	counts.Add(&ReasonCounts{IPAddress: 2, LocalName: 4})
	if got, want := counts.ByStatus(), map[string]int64{"accepted": 5, "duplicate": 0, "separate": 7, "rejected": 0}; !maps.Equal(got, want) {
		t.Errorf("by status: %v", got)
	}
	if got, want := counts.ByCode(), map[string]int64{"ip_address": 3, "local_name": 4}; !maps.Equal(got, want) {
		t.Errorf("by code: %v", got)
	}
}
