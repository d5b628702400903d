package simd

import "unicode/utf8"

// leadTables describe the commonest filter, for a kernel with a third fewer
// instructions: some bytes whatever follows them, and one lead byte before some
// others. Each set is a table by low nibble, so a byte is a member if it looks up itself.
type leadTables struct{ alone, lead, after [16]byte }

// leadTablesOf returns nil if the pairs have another form, or two members share a low nibble.
func leadTablesOf(pairs []Pair) *leadTables {
	const none = 0xFF // which no ASCII byte equals
	t := &leadTables{}
	for i := range 16 {
		t.alone[i], t.lead[i], t.after[i] = none, none, none
	}
	lead := ""
	for _, p := range pairs {
		table, members := &t.alone, p.First
		if p.Second != "" {
			isOneASCIIByte := len(p.First) == 1 && p.First[0] < utf8.RuneSelf
			isSecondLead := lead != "" && lead != p.First
			if !isOneASCIIByte || isSecondLead {
				return nil
			}
			lead = p.First
			table, members = &t.after, p.Second
		}
		for _, c := range []byte(members) {
			if c >= utf8.RuneSelf || table[c&15] != none {
				return nil
			}
			table[c&15] = c
		}
		if members == "" {
			return nil
		}
	}
	if lead == "" {
		return nil
	}
	t.lead[0] = lead[0]
	return t
}
