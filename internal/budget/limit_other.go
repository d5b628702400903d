//go:build !linux

package budget

func processLimit() limit { return noLimit }

// IsAddressSpaceLimited reports whether "ulimit -v" is enforced, which it is only on Linux.
func IsAddressSpaceLimited() bool { return false }
