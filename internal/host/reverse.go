package host

import (
	"bytes"
	"slices"
)

// ReverseLookup returns the address that a normal name such as 7.2.0.192.in-addr.arpa asks for, written as a host.
func ReverseLookup(name []byte) (address []byte, ok bool) {
	const ipv4Parts, ipv6Nibbles, groupNibbles = 4, 32, 4
	if !bytes.HasSuffix(name, []byte(".arpa")) {
		return nil, false
	}
	if parts := reversedLabels(name, ".in-addr.arpa"); len(parts) == ipv4Parts {
		return bytes.Join(parts, []byte(".")), true
	}
	nibbles := reversedLabels(name, ".ip6.arpa")
	if len(nibbles) != ipv6Nibbles {
		return nil, false
	}
	var groups [][]byte
	for group := range slices.Chunk(nibbles, groupNibbles) {
		groups = append(groups, bytes.Join(group, nil))
	}
	return slices.Concat([]byte("["), bytes.Join(groups, []byte(":")), []byte("]")), true
}

// reversedLabels returns the labels before a suffix, last first, or nil if name does not end in it.
func reversedLabels(name []byte, suffix string) [][]byte {
	rest, ok := bytes.CutSuffix(name, []byte(suffix))
	if !ok {
		return nil
	}
	labels := bytes.Split(rest, []byte("."))
	slices.Reverse(labels)
	return labels
}
