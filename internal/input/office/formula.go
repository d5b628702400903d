package office

import "strings"

// computed stands for a value that a formula joins to a string. As a placeholder, it keeps a piece of a host from being one.
const computed = "{value}"

// stringsInFormula returns what a formula has between quotes. Its other words are names of functions and cells.
func stringsInFormula(formula string) string {
	parts, joiners := strings.Split(formula, `"`), "&"
	if strings.Contains(strings.ToUpper(formula), "CONCAT") {
		joiners = "&,;"
	}
	var text strings.Builder
	for i, part := range parts {
		if isString := i%2 == 1; isString {
			text.WriteString(part)
			continue
		}
		code := strings.TrimSpace(part)
		joinsLast := i > 0 && strings.IndexAny(code, joiners) == 0
		joinsNext := i+1 < len(parts) && code != "" && strings.LastIndexAny(code, joiners) == len(code)-1
		switch {
		case joinsLast && joinsNext && len(code) == 1:
		case joinsLast && joinsNext:
			text.WriteString(computed)
		case joinsLast:
			text.WriteString(computed + " ")
		case joinsNext:
			text.WriteString(" " + computed)
		default:
			text.WriteString(" ")
		}
	}
	return strings.TrimSpace(text.String())
}
