package parse

import "strings"

// secretNames end the names of parameters whose values are masked.
var secretNames = [...]string{"password", "passwd", "pass", "pwd", "secret", "token", "apikey", "api_key"}

const longestSecretName = len("password")

func endsInSecretName(text string) bool {
	tail := strings.ToLower(text[max(len(text)-longestSecretName, 0):])
	for _, name := range secretNames {
		if strings.HasSuffix(tail, name) {
			return true
		}
	}
	return false
}

// isToken reports whether a user name looks like the credential itself.
func isToken(user string) bool {
	const shortestToken, shortestOfLetters = 8, 20
	if len(user) < shortestToken || strings.Contains(user, ".") {
		return false
	}
	return len(user) >= shortestOfLetters || strings.ContainsAny(user, "0123456789_")
}
