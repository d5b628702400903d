package parse

import "testing"

func TestMaskPasswordsHidesSecrets(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"password", "https://bob:hunter2@example.com/a", "https://bob:***@example.com/a"},
		{"no user", "redis://:hunter2@example.com", "redis://:***@example.com"},
		{"no scheme", "bob:hunter2@example.com", "bob:***@example.com"},
		{"up to the last @", "https://bob:a@b@example.com", "https://bob:***@example.com"},
		{"slash in a password", "https://bob:a/b@example.com", "https://bob:***@example.com"},
		{"each URL", "ftp://a:b@x.com and ftp://c:d@y.com", "ftp://a:***@x.com and ftp://c:***@y.com"},
		{"JSON escapes", `https:\/\/bob:pw@example.com`, `https:\/\/bob:***@example.com`},
		{"percent escapes", "u=https%3A%2F%2Fbob%3Apw%40example.com", "u=https%3A%2F%2Fbob%3A***%40example.com"},
		{"defanged", "hxxps[://]bob:pw@example[.]com", "hxxps[://]bob:***@example[.]com"},
		{"token as the user", "https://ghp_abcd1234@github.com", "https://***@github.com"},
		{"token of letters", "https://abcdefghijklmnopqrst@github.com", "https://***@github.com"},
		{"token and password", "https://ghp_abcd1234:x-oauth-basic@github.com", "https://***@github.com"},
		{"parameter", "https://example.com/?password=abc&page=2", "https://example.com/?password=***&page=2"},
		{"parameter before a fragment", "/?access_token=abc#top", "/?access_token=***#top"},
		{"parameter in any case, at the end", "DB_PWD=abc", "DB_PWD=***"},
	} {
		if got := MaskPasswords(c.text); got != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.name, c.text, got, c.want)
		}
	}
}

func TestMaskPasswordsLeavesOtherText(t *testing.T) {
	for _, text := range []string{
		"", "https://example.com:8443/a?b=c", "bob@example.com", "mailto:bob@example.com",
		"https://example.com/?password=&page=2", "at 12:30 from bob@example.com",
	} {
		if got := MaskPasswords(text); got != text {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
