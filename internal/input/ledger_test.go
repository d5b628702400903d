package input

import (
	"bytes"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/stream"
	kit "github.com/domscan/domscan/internal/testkit"
)

func TestALedgerLeavesOutEntriesThatRanAhead(t *testing.T) {
	l := newLedger()
	for _, number := range []int{3, 1, 0} {
		l.settle(number, usage{stored: 1 << number, expanded: 10 << number})
	}
	sink := &recorder{}
	earlier := l.awaitEarlier(sink)
	earlier()
	if got := earlier(); got != (usage{stored: 3, expanded: 30}) || sink.waits != 1 {
		t.Errorf("got %+v after %d waits", got, sink.waits)
	}
}

func TestABombCostsOnlyItsOwnEntry(t *testing.T) {
	archive := kit.Zip(member("a", []byte("one\n")), member("bomb", make([]byte, 4<<20)), member("b", []byte("two\n")))
	next := entry{archive: "in", container: container.Zip, ledger: newLedger()}
	next.ledger.total.expanded = freeExpansion // so that the test need not read that much
	sink := &recorder{}
	u := New(t.Context(), testConfig()).newUnitReader(sink)
	for member, err := range container.Zip.Members(stream.Buffer(bytes.NewReader(archive))) {
		kit.Must(t, err)
		next.member = member
		kit.Must(t, u.readEntry(next))
		next.number++
	}
	got := strings.ReplaceAll(sink.log.String(), "\x00", "")
	isRefused := strings.HasPrefix(got, "<in!a>one\n<in!bomb>{in!bomb@") && strings.HasSuffix(got, "raise --max-ratio to read it}<in!b>two\n")
	if !isRefused || sink.waits != 1 {
		t.Errorf("got %q after %d waits", got, sink.waits)
	}
}
