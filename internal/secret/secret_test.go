package secret

import (
	"math/rand/v2"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

// checkMasking takes texts in which each masked part stands between « and », or after the only «.
func checkMasking(t *testing.T, mask func(string) string, marked ...string) {
	t.Helper()
	for _, m := range marked {
		var text, want string
		for i, part := range strings.Split(strings.ReplaceAll(m, "»", "«"), "«") {
			text += part
			if i%2 == 1 {
				part = Mask
			}
			want += part
		}
		if got := mask(text); got != want {
			t.Errorf("%q\ngives %q\n want %q", text, got, want)
		}
	}
}

func TestALineIsMaskedFromItsFirstTrigger(t *testing.T) {
	checkMasking(t, MaskLine,
		"a https://«bob:pw@example.org/a b", "redis://«:pw@cache:6379", "https://«ghp_abc@github.com", "https://«bob:12/x@db",
		`http://«CORP\tom:pw@example.org`, "https://«bob:my pass@example.org x", "https://a.com/?u=https://«bob:pw@example.org",
		`https:\/\/«bob:pw@example.org`, "u=https%3A%2F%2F«bob%3Apw%40example.org", "hxxps[://]«bob:pw[at]example[.]org",
		"root:«p@ss@tcp(db:3306)/x", "sqlplus scott/«tiger@orcl",

		"/?a=1&user[password]=«a&b=2", "/?user%5Bpassword%5D=«a", "/?code=«e", "/?token=«2E7F", "env PGPASSWORD=«a psql",
		`{"a":1,"apiKey":«"b","c":2}`, "Authorization:« Basic YQ==", "sent Bearer «abc", "<db:password>«a</db:password>",
		`<input name="password" «value="a">`, `var password «string = "a"`, `set("token«", "a")`, "--api-key «a", "my secret«_a1B2 b",

		"curl -u «bob:pw a.com", "curl -sSLu«bob:pw", "curl --user=«bob:pw", "mysql -u bob -p«pw db", "docker login -p «pw", "redis-cli -a «pw",
	)
}

func TestALineWithoutATriggerIsKept(t *testing.T) {
	checkMasking(t, MaskLine,
		"", "https://example.org:8443/a?b=c", "bob@example.org", "mailto:bob@example.org", "at 12:30 from bob@example.org",
		"https://registry.npmjs.org/@scope/pkg", "https://a.com/logo@2x.png", "https://a.com/?to=kim@example.org", "https://a.com:${PORT}/",
		"2020-01-01T10:00:00Z,a.com,bob@example.org", "/?monkey=1&keyword=x", "status code=200", "the key to this session",
		"https://token.example.org/a", "ssh -p 22 a.com", "tool -url a.com -u https://a.com", "sort -u a.com", "token_url=https://a.com",
	)
}

// Each text has one name between « and », which is taken for a host.
func TestWhichHostsArePiecesOfSecrets(t *testing.T) {
	const never, ifBare, always = 0, 1, 2
	for want, texts := range [...][]string{
		never: {
			"https://bob:x@«a.com»/", "https://«a.com»/?to=kim@b.org", "https://«a.com»,kim@b.org", "https://«a.com»:8443/u/kim@b.org",
			"https://u:p@«a.com»/@scope/b", "git+https://x:y@«a.com»/b.git@main", "https://u:p@«a.com»/?to=kim@b.org", "ftp://a:b@«x.com»,ftp://c:d@y.com",
			"https://«a.b.com»:8443?to=kim@b.org", "https://u@«a.com»/kim@b.org", "https://u:p@«a.com»/a/kim@b.org", "http://«localhost»:3000/kim@b.org",
			"http://«db»:80/a?to=kim@b.org", "https://«a.com»:${P}/kim@b.org", "http://«a.com»:{port}/ ask kim@b.org", "http://«db»:4873/@scope/b",
			"http://«wiki»/a?b=kim@b.org", `{"url":"http://«wiki»","to":"kim@b.org"}`, "https://a.com/?to=kim@«b.org»",
			"sessionid=42 host=«a.com»", "/?key=1&site=«a.com»", "event=token host=«a.com»", `{"token":"a","host":"«a.com»"}`,
			"Failed password for root from «192.0.2.1»", "query: «token.a.com» IN A", "--token abc «a.com»", "curl -fsSL «a.com»", "session: 1 host: «a.com»",
		},
		ifBare: {
			"token=«a.com»", `token = post("https://«a.com»/")`, `"password": "my «a.com», b=c"`, "password: my «a.com»", "Authorization: Basic «a.com»",
			`name="pw" value="«a.com»"`, `const pw: string = "«a.com»"`, `var password string = "«a.com»"`, `auth=("bob", "«a.com»")`,
			"<password>a «a.com»</password>", `["--password","«a.com»"]`, "mysql -p«a.com»", "curl -u bob:«a.com»", "bob:«a.com»#1@b.org", "?pw=a%20«a.com»",
		},
		always: {
			"https://bob:P@«a.com»#1@b.org/", "https://bob:P@«a.com»/x@b.org", "https://«john.do»:12#x@b.org", "https://«ab»/c+d@b.org",
			"postgres://app:p@«ssw0rd»#1@db:5432/x", "redis://:Pa@«word»?9@${HOST}:6379",
			"http://«user»:pass pass@b.org/", "https://bob:a@«zq»?=1@b.org", "u=https%3A%2F%2Fbob%3AP%40«a.com»%231%40b.org",
		},
	} {
		for _, marked := range texts {
			before, rest, _ := strings.Cut(marked, "«")
			name, after, _ := strings.Cut(rest, "»")
			text, at := []byte(before+name+after), Span{len(before), len(before + name)}
			secrets := NewFinder().Find(text, Span{End: len(text)}, EverySecret)
			if secrets.HoldHost(at, true) != (want != never) || secrets.HoldHost(at, false) != (want == always) {
				t.Errorf("%s has %+v", marked, secrets)
			}
		}
	}
}

func TestNames(t *testing.T) {
	for isSecret, names := range map[bool]string{
		true: "password passWord PASSWORD2 password_confirmation dbpass pw rootpw apiKey APIKey api_key apikey x-api-key AWSAccessKeyId " +
			"SharedAccessKey client_secret secrets _authToken token_v2 sig sig2 auth auth_code PHPSESSID credentials private_key_base64 password.name",
		false: "monkey monkeys keyword keyboard bypass passenger pass_rate author design signed secretary tokenizer token_url key_type code id q",
	} {
		for name := range strings.FieldsSeq(names) {
			if IsTrigger(name) != isSecret {
				t.Errorf("%s is a secret's name: %v", name, !isSecret)
			}
		}
	}
}

func TestAMessageStaysReadable(t *testing.T) {
	checkMasking(t, MaskMessage,
		"/etc/passwd: permission denied", "mail/bob@example.org: is damaged", "it was made with key=host find=default",
		"https://«bob:pw@example.org/»: no such file", `secrets.txt:1: no pattern in "db \"password\":« \"a b»"; the line is ignored`,
	)
}

func TestSpansAreInOrderAndInTheText(t *testing.T) {
	pieces := strings.Fields(`:// : @ / " ' \" = =3D %22 %40 & ; , # ? [ ] { } < > </a> password token cookie value -u -p mysql ( ) string --key a.com bob 80 [://] :[//]`)
	pieces = append(pieces, " ", "=\n", "\x00", "\xff")
	rng := rand.New(rand.NewPCG(6, 13))
	f := NewFinder()
	for range 50_000 {
		text := kit.Text(rng, rng.IntN(2), true)
		for range rng.IntN(12) {
			text = append(text, pieces[rng.IntN(len(pieces))]...)
		}
		secrets := f.Find(text, Span{End: len(text)}, EverySecret)
		for _, spans := range [][]Span{secrets.userinfos, secrets.values} {
			previousEnd := -1
			for _, span := range spans {
				if span.Start <= previousEnd || span.End <= span.Start || span.End > len(text) || span.Start < secrets.From {
					t.Fatalf("%q has %+v", text, secrets)
				}
				previousEnd = span.End
			}
		}
	}
}
