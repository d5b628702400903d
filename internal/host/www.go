package host

// WWWLength returns the length of a leading "www." or "www0." to "www9.", or 0.
func WWWLength(name []byte) int {
	const lowerCaseBit = 0x20
	if len(name) < len("www0.") {
		return 0
	}
	if name[0]|lowerCaseBit != 'w' || name[1]|lowerCaseBit != 'w' || name[2]|lowerCaseBit != 'w' {
		return 0
	}
	if name[3] == '.' {
		return len("www.")
	}
	if '0' <= name[3] && name[3] <= '9' && name[4] == '.' {
		return len("www0.")
	}
	return 0
}

// StripWWW drops a leading www or www0…www9 label, unless only a suffix would remain.
func (h *Host) StripWWW() {
	n := WWWLength(h.Name)
	if n == 0 || h.Domain < n {
		return
	}
	h.Name = h.Name[n:]
	h.Suffix -= n
	h.Domain -= n
	h.PrivateDomain = max(h.PrivateDomain-n, -1)
}
