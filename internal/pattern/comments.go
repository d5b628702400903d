package pattern

import "strings"

var (
	// spreadsheetErrors start as comments do, but the rest of their row counts.
	spreadsheetErrors = [...]string{"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!"}
	// lineComments start a line that is all comment. "sep=" tells Excel the delimiter.
	lineComments     = [...]string{"#", `"#`, "// ", "! ", "; ", "sep="}
	trailingComments = [...]string{" #", "\t#", " // "}
)

// commentStarts has the first byte of each of lineComments.
const commentStarts = `#"/!;s`

// withoutComment returns a line without its comment and the spaces around it.
func withoutComment(line string) string {
	line = strings.Trim(line, " ") // a leading tab is an empty cell
	if strings.Contains(line, "#") {
		for _, spreadsheetError := range spreadsheetErrors {
			line = strings.ReplaceAll(line, spreadsheetError, "?")
		}
	}
	if isComment(line) {
		return ""
	}
	if strings.Contains(line, " ") || strings.Contains(line, "#") {
		for _, mark := range trailingComments {
			line, _, _ = strings.Cut(line, mark)
		}
	}
	return strings.TrimRight(line, " \t")
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	if line == "" || !consistsOf(line[:1], commentStarts) {
		return false
	}
	for _, mark := range lineComments {
		if strings.HasPrefix(line, mark) || line == strings.TrimSuffix(mark, " ") {
			return true
		}
	}
	return false
}

// withoutSemicolonComment cuts a comment such as that of "192.0.2.0/24 ; SBL1".
// Before the first name or address, a semicolon only divides cells.
func withoutSemicolonComment(line string) string {
	if before, _, ok := strings.Cut(line, " ; "); ok && strings.Contains(before, ".") {
		return before
	}
	return line
}
