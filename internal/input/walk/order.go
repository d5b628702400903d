package walk

import (
	"cmp"
	"strings"
)

// compareNatural orders runs of digits by their value, and all else by byte, so that
// log.2 comes before log.10. Names that differ only in leading zeros are ordered by byte.
func compareNatural(a, b string) int {
	restA, restB := a, b
	for restA != "" && restB != "" {
		tokenA, tokenB := leadingDigits(restA), leadingDigits(restB)
		var order int
		if tokenA != "" && tokenB != "" {
			order = compareNumbers(tokenA, tokenB)
		} else {
			tokenA = restA[:1]
			tokenB = restB[:1]
			order = strings.Compare(tokenA, tokenB)
		}
		if order != 0 {
			return order
		}
		restA = restA[len(tokenA):]
		restB = restB[len(tokenB):]
	}
	return cmp.Or(cmp.Compare(len(restA), len(restB)), strings.Compare(a, b))
}

func leadingDigits(s string) string {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return s[:n]
}

// compareNumbers compares decimal numbers of any length.
func compareNumbers(a, b string) int {
	a = strings.TrimLeft(a, "0")
	b = strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}
