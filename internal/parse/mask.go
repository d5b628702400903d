package parse

import (
	"strings"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// Mask stands in for what must not be shown.
const Mask = "***"

// MaskPasswords hides the passwords in any text: in the userinfo of each URL in
// it, however escaped, and in parameters such as password=. In doubt it hides more.
func MaskPasswords(text string) string {
	const decoder = escape.Standard | escape.Decoder(record.Defang)
	var (
		masked   strings.Builder
		copied   int
		word     int  // where the current userinfo or parameter name would start
		secret   = -1 // where the current password would start
		lastAt   = -1 // and end
		inURL    bool // since "//", and before the path
		isNumber bool // what follows the colon may be a port
		level    uint8
	)
	hide := func(from, to int) {
		if from >= copied && to > from {
			masked.WriteString(text[copied:from] + Mask)
			copied = to
		}
	}
	settle := func() {
		if secret >= 0 {
			hide(secret, lastAt)
		}
		secret, lastAt, inURL = -1, -1, false
	}
	for i := 0; i <= len(text); {
		c := decoder.At(view.Bytes(text), i)
		separator, _ := decoder.SeparatorAt(view.Bytes(text), i, 2)
		switch {
		case separator.Slashes >= 2:
			settle()
			inURL, level, word, c.End = true, separator.Level, separator.End, separator.End
		case c.R == escape.Noise || c.Depth > level && (inURL || secret >= 0) && c.R != '@' && c.R != ':':
		case c.R <= ' ' || c.R == '"' || c.R == '<' || c.R == '>':
			settle()
			word = c.End
		case c.R == ':' && secret < 0 && !strings.EqualFold(text[word:i], "mailto"):
			if secret, isNumber = c.End, true; inURL && isToken(text[word:i]) {
				secret, isNumber = word, false
			}
		case c.R == '@':
			if lastAt = i; secret < 0 && inURL && isToken(text[word:i]) {
				secret = word
			}
		case c.R == '=' && (!inURL || secret < 0 || lastAt >= 0) && isSecretName(text[word:i]):
			settle()
			end := c.End + strings.IndexAny(text[c.End:]+" ", "&# \t\"")
			hide(c.End, end)
			c.End = end
		case c.R == '/' || c.R == '?' || c.R == '#':
			// A password may hold these by mistake, but a host or a port before them is no password.
			if secret < 0 || isNumber || lastAt >= 0 || !inURL {
				settle()
			}
		case c.R < '0' || c.R > '9':
			isNumber = false
		}
		i = c.End
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// isToken reports whether a user name looks like the credential itself.
func isToken(user string) bool {
	return !strings.Contains(user, ".") && (len(user) >= 20 || len(user) >= 8 && strings.ContainsAny(user, "0123456789_"))
}

func isSecretName(before string) bool {
	before = strings.ToLower(before[max(len(before)-8, 0):])
	for _, name := range [...]string{"password", "passwd", "pass", "pwd", "secret", "token", "apikey", "api_key"} {
		if strings.HasSuffix(before, name) {
			return true
		}
	}
	return false
}
