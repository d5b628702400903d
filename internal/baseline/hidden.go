package baseline

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// A key that must not be shown is stored as a digest, which lets its host pass only where that is hidden too.
// The digest is slow, so that guessing at a short secret is slow.
const (
	hiddenMark   = "hidden:"
	digestSize   = 10
	digestSalt   = "domscan baseline"
	digestRounds = 2048
)

// HiddenKeys remembers the hidden form of some keys.
type HiddenKeys map[string]string

// Of returns that of a key as Baseline.KeyOf gives it.
func (known HiddenKeys) Of(key string) string {
	const mostKnown = 4 << 10
	if hidden, isKnown := known[key]; isKnown {
		return hidden
	}
	if len(known) == mostKnown {
		clear(known)
	}
	hidden := hiddenKeyOf(key)
	known[strings.Clone(key)] = hidden
	return hidden
}

func hiddenKeyOf(key string) string {
	digest, _ := pbkdf2.Key(sha256.New, key, []byte(digestSalt), digestRounds, digestSize) // which fails only for an absurd size
	return hiddenMark + hex.EncodeToString(digest)
}

func isHiddenKey(key string) bool {
	digits, hasMark := strings.CutPrefix(key, hiddenMark)
	digest, err := hex.DecodeString(digits)
	return hasMark && err == nil && len(digest) == digestSize
}
