package secret

import (
	"math/rand/v2"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

// checkMasking takes texts in which each secret stands between « and ».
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

func TestUserinfo(t *testing.T) {
	checkMasking(t, MaskAll,
		"https://«bob:pw»@example.org/a", "redis://«:pw»@cache:6379", "https://«ghp_abc»@github.com", "https://«a/b»@example.org",
		"https://«bob:P@ssw0rd#1»@example.org/", "https://«bob:P@ss.io/x»@example.org", "https://«bob:12/x»@db", "https://«bob:a/»@db",
		`http://«CORP\tom:pw»@example.org`, `https://«bob:a"b<c>»@example.org`, "https://«bob:my pass»@example.org x",
		"https://«bob://pw»@example.org", "https:/«bob:pw»@example.org", "https://«john.dev:a/b»@example.org", "https://«bob:a;key»@example.org",
		"ftp://«a:b»@x.com,ftp://«c:d»@y.com", "git+https://«x-access-token:abc»@github.com/a/b.git@main", "https://«a:b»@example.org/@user",
		`https:\/\/«bob:pw»@example.org`, "u=https%3A%2F%2F«bob%3Apw»%40example.org", "https&#58;//«bob:pw»&#64;example.org",
		"hxxps[://]«bob:pw»[at]example[.]org", "https://«bob:p=\r\nw»@example.org", "https://«bob:\x1b[1mpw\x1b[0m»@example.org",
		"http://a.com:«hunter2/x» y", "https://a.com/«x/y»@example.org", "https://a.com/«?to=bob»@example.org&a=1",
		"https://«john.do:12#pw»@example.org/", "https://«john.do:12/a/»@example.org", "https://«john.do:12?a=b»@db/", "https://«john.do;a&b»@example.org",
		"https://a.com/?u=https://«bob:pw»@example.org", "https://a.com/«x,pw=a@b.com!c» d", "https://a.com/«token=a@b.com!c» d",
		"MAIL From:<bob@example.org>", "bob:«<pw»@example.org",
		"https://«"+strings.Repeat("a", 2000)+"»",
	)
}

func TestLogins(t *testing.T) {
	checkMasking(t, MaskAll,
		"bob:«pw»@example.org", "bob:«p@w#1»@example.org,kim@example.net", "root:«p@ss»@tcp(db:3306)/x", "bob:«pw»@10.0.0.300",
		"jdbc:oracle:thin:scott/«Tiger1»@example.org:1521:x", "sqlplus scott/«tiger»@//db/x", "sqlplus scott/«tiger»@orcl",
	)
}

func TestParameters(t *testing.T) {
	checkMasking(t, MaskAll,
		"/?user[password]=«a»&pw=«b»&X-Amz-Signature=«c»&key=«d»&code=«e»#top", "/?user%5Bpassword%5D=«a%26b=c»&d=1", "/?password=«a#b&c»&d=1",
		"/?a=1&amp;sig=«x»&amp;b=2", "/?u=%2F%3Fkey%3D«k»%26b%3D1", "/?token=«2E7F»", "/?token=3D«abc»", "/a;jsessionid=«1F»",
		"db;password=«a;b c»;encrypt=true", "Pwd=«{a;b=c}»;User ID=a", "env PGPASSWORD=«a» psql", "DB_PASS=«a b»", "host=db password='«a b»' user=a",
		`{"token":"«a\"b»","url":"https://a.com"}`, `"{\"apiKey\": \"«a b»\"}"`, `"{""secret"":""«a»"",""b"":1}"`, `{"tokens":«["a","b"]»,"b":1}`,
		`{"auth":{"host":"a.com","pass":"«a»"}}`, "'password' => '«it''s»',", "  password: «my pass phrase»", `secret = "«never closed»`,
		"-H 'Authorization: «Basic YQ==»' a.com", `Cookie: «a=1; b=2»\r\nHost: a.com`, "X-Api-Key: «abc» a.com", "sent Bearer «abc» to a.com",
		"curl -u bob:«pw» --token «-abc» --password --verbose", "machine a.com login bob password «pw»",
		"<db:password>«a b»</db:password>", `<input name="password" value="«a»">`,
		`X-Token:#011«abc»#011a.com`, `password\t=\t«a»`, "/v2/url?u=https-3A__«bob-3Apw»-40a.com_-3Fkey-3D«k-2Dk»-26b-3D1&d=1",
		"gpgkey=https://a.com/«gpg»", "secret=«https://a.com/x»", "token=«abc»,a.com,b",
	)
}

func TestSourceCode(t *testing.T) {
	checkMasking(t, MaskAll,
		`get("https://a.com", auth=«("bob","pw"))»`, `auth=«("bob", "a) b")», url=a.com`, `auth=«Basic('bob', 'p w')» a.com`,
		`creds = «new Login("bob", f("a"), "b")»; a.com`, `tokens: «["a] b", "c"]» a.com`, "token=«a(b» host=a.com",
		`const password: «string» = "«a b»"; // a.com`, `let token: «&'static» str = "«a»";`, `token: «Dict[str», str] = «{"a": "b"}» a.com`,
		`pw?: «string» = "«a»"`, `let key: «string» | null = '«a»'`, `var password string = "«a»" // a.com`, `Dim pwd As String = "«a»"`,
		"DECLARE @pw varchar(20) = '«a»'", "token: «YQ=» a.com", "token: «abc» host = a.com", `var host string = "a.com"`,
	)
}

func TestElementsWithAttributes(t *testing.T) {
	checkMasking(t, MaskAll,
		`<wsse:Password Type="http://a.com/x#Text">«a b»</wsse:Password> a.com`, `<token a='>' b=c >«a»</token>`,
		`<entry name="db.password">«a»</entry>`, `<secret a="b">«<![CDATA[a<b»]]></secret>`,
		`<password a="b"/>a.com<b>`, `<host type="password">a.com</host>`, `<input name="password">a.com<br>`,
	)
}

func TestCommands(t *testing.T) {
	checkMasking(t, MaskAll,
		`["--password","«a b»","a.com"]`, `['db', '--token', '«a»']`, `args: [--token, «a», a.com]`, `"[\"--api-key\",\"«a»\"]"`,
		`a1="--password" a2="«a»" a3="a.com"`, `["--password","--verbose"]`, `["--host","a.com"]`, `setHeader("Authorization", "«Basic YQ==»")`,
		"curl -su bob:«pw» a.com", "curl -ubob:«pw» a.com", "curl -sSLubob:«pw»", "curl -u'«bob:p w»'", `["curl","-u","«bob:pw»"]`,
		"curl --user=bob:«pw»", "curl -u jörg+1@a.com/x:«pw»", "curl -u ${USER}:«pw»", "curl -u «key:» a.com", "lftp -u bob,«pw»", "smbclient -U bob%«pw»",
		"mysql -u bob -p«pw» db", "mysql -p'«p w»'", `["mysql","-p«pw»"]`, `["mysql","-p","db"]`, "mysql -p db", "sshpass -p «pw» ssh a.com",
		"docker login -u bob -p «pw» a.com", "redis-cli -a «pw»", "ssh -p 22 a.com", "tool -url a.com:443 -u https://a.com", "sort -u a.com",
	)
}

func TestOtherTextIsKept(t *testing.T) {
	checkMasking(t, MaskAll,
		"", "https://example.org:8443/a?b=c", "bob@example.org", "mailto:bob@example.org", "at 12:30 from bob@example.org",
		"https://registry.npmjs.org/@scope/pkg", "https://medium.com/@user", "http://verdaccio:4873/@a/b", "http://cdn/react@18/a.js",
		"https://a.com/logo@2x.png", "https://a.com/@john.do", "http://localhost:4873/@a/b", "https://a.com:${PORT}/", "GET https://a.com: refused", "http://[::1]:80/",
		`{"url":"http://wiki","email":"bob@example.org"}`, "2020-01-01T10:00:00Z,a.com,bob@example.org", "jdbc:oracle:thin:@example.org:1521:x",
		"github.com/a/b@v1.2.3 actions/cache@v4 golang:1.26@sha256:a7f2", "/?password=&monkey=1&keyword=x", `<a href="/?token=">a.com</a>`,
		"Failed password for root from 192.0.2.1", "example.pw: refused", "token.go:12: a.com", "Token::parse", "status code=200",
	)
}

func TestNames(t *testing.T) {
	for isSecret, names := range map[bool]string{
		true: "password passWord PASSWORD2 password_confirmation dbpass pw rootpw apiKey APIKey api_key apikey x-api-key AWSAccessKeyId " +
			"SharedAccessKey client_secret secrets _authToken token_v2 sig sig2 auth auth_code PHPSESSID credentials private_key_base64",
		false: "monkey monkeys keyword keyboard bypass passenger pass_rate author design signed secretary tokenizer token_url key_type code id q",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := kindOfName([]byte(name)) != noSecret; got != isSecret {
				t.Errorf("%s is a secret's name: %v", name, got)
			}
		}
	}
}

func TestMaskURLsKeepsAMessageReadable(t *testing.T) {
	checkMasking(t, MaskURLs,
		"/etc/passwd: permission denied", "mail/bob@example.org: is damaged",
		"https://«bob:pw»@example.org/?key=«a»: no such file", `--base: "//a/?token=«a»": bad`,
	)
}

func TestSpansAreInOrderAndInTheText(t *testing.T) {
	pieces := strings.Fields(`:// : @ / " ' \" = =3D %22 %40 & ; , # ? [ ] { } < > </a> password token cookie value -u -p mysql ( ) string <token a1= --key a.com bob 80 [://] :[//] <![CDATA[`)
	pieces = append(pieces, " ", "=\n", "\x00", "\xff")
	rng := rand.New(rand.NewPCG(6, 13))
	f := NewFinder()
	for range 50_000 {
		text := kit.Text(rng, rng.IntN(2), true)
		for range rng.IntN(12) {
			text = append(text, pieces[rng.IntN(len(pieces))]...)
		}
		previousEnd := -1
		for _, span := range f.Find(text) {
			if span.Start <= previousEnd || span.End <= span.Start || span.End > len(text) {
				t.Fatalf("%q has the span %v after %d", text, span, previousEnd)
			}
			previousEnd = span.End
		}
	}
}
