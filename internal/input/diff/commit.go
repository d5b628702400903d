package diff

import (
	"strconv"
	"strings"
	"time"
)

// commitOf returns the ID in a commit's first line, as git log, its --oneline and git format-patch write that.
func commitOf(line string) (id string, ok bool) {
	const shortest, longest = 7, 64
	id, rest, _ := strings.Cut(line, " ")
	if id == "commit" || id == "From" {
		id, _, _ = strings.Cut(rest, " ")
	}
	return id, shortest <= len(id) && len(id) <= longest && !strings.ContainsFunc(id, isNoHexDigit)
}

func isNoHexDigit(r rune) bool { return (r < '0' || r > '9') && (r < 'a' || r > 'f') }

// dateLayouts are those of git's --date.
var dateLayouts = []string{"Mon Jan 2 15:04:05 2006 -0700", "Mon, 2 Jan 2006 15:04:05 -0700", "2006-01-02 15:04:05 -0700", time.RFC3339, time.DateOnly}

func parseDate(date string) time.Time {
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, date); err == nil {
			return t
		}
	}
	number, _, _ := strings.Cut(date, " ")
	const leastDigits = 9 // so that "3 days ago" is none
	if seconds, err := strconv.ParseInt(number, 10, 64); err == nil && len(number) >= leastDigits {
		return time.Unix(seconds, 0)
	}
	return time.Time{}
}
