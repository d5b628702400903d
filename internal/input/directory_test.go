package input

import (
	"fmt"
	"testing"

	"github.com/domscan/domscan/internal/budget"
	kit "github.com/domscan/domscan/internal/testkit"
)

func TestADirectoryThatIsTooLargeIsNotHeld(t *testing.T) {
	const entries = 2000
	var members []kit.Member
	for i := range entries {
		members = append(members, member(fmt.Sprint(i), []byte("one line\n")))
	}
	archive := kit.Zip(members...)
	listed := recordFile(t, New(t.Context(), testConfig()), archive)
	config := testConfig()
	config.Memory = budget.New(1 << 20)
	streamed := recordFile(t, New(t.Context(), config), archive)
	if listed.units != entries || streamed.units != 1 || streamed.log.String() != listed.log.String() {
		t.Errorf("%d units gave %d bytes, and %d gave %d", listed.units, listed.log.Len(), streamed.units, streamed.log.Len())
	}
}
