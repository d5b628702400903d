package scan_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/domscan/domscan/scan"
)

// describe gives a row as "host", "host(reason)" or "(reason)".
func describe(r *scan.Record) string {
	if r.Status == scan.Accepted || r.Status == scan.Duplicate {
		return r.NormalizedHost
	}
	return r.NormalizedHost + "(" + r.ReasonCode + ")"
}

// expect scans each text alone, and again within plain text, where the fast recognizers apply.
func expect(t *testing.T, o scan.Options, of func(*scan.Record) string, cases [][2]string) {
	t.Helper()
	o.All = true
	padding := strings.Repeat("plain text\n", 60)
	for _, c := range cases {
		for _, text := range []string{c[0], padding + c[0] + "\n" + padding} {
			if got := strings.Join(column(scanText(t, o, text), of), " "); got != c[1] {
				t.Errorf("%q:\n got %q\nwant %q", c[0], got, c[1])
				break
			}
		}
	}
}

func find(modes ...scan.Mode) scan.Options { return scan.Options{Find: modes} }

func TestHostsOfURLs(t *testing.T) {
	expect(t, scan.Options{}, describe, [][2]string{
		{"**https://example.com** _https://example.org_ ~~https://example.net~~ **https://a.com.**", "example.com example.org example.net a.com"},
		{"http://${HOST}/ https://*.example.org https://10.0.0.* http://%s/ http://{a}.com http://a..b", "(invalid_host) (invalid_host) (invalid_host) (invalid_host) (invalid_host) (invalid_host)"},
		{"http://a.com:${PORT}/ http://a.com:80a http://a.com: http://a.com:65535 http://2001:db8::1/", "(invalid_port) (invalid_port) a.com a.com (invalid_port)"},
		{"http:// http://<host>/ http://[::g]/ http://1.2.3.256/ http://[v1.x]/", "(empty_host) (empty_host) (invalid_ip) (invalid_ip) v1.x(opaque_host)"},
		{"http://" + strings.Repeat("a", 64) + ".com http://℀.com http://a\u200db.com", "(too_long) (invalid_host) (invalid_idna)"},
		{"https://a.com:p,w@b.com https://a.com,x@b.com https://a.com:80,x@b.com https://a@b@c.com", "b.com a.com b.com a.com b.com c.com"},
		{"https://a.comhttps://b.org https://a.com|https://b.org", "a.com b.org a.com b.org"},
		{"https://a.com%2Fx https://%61.com https://%2561.com", "(invalid_host) a.com (invalid_host)"},
		{"https://a.com→ https://a.com😀 https://i❤.ws https://a.com\u200b http://localhostに", "a.com a.com xn--i-7iq.ws a.com localhost(local_name)"},
		{"https://good.com中.evil.com https://a.comまたはb.org https://a.com。Google https://good.com。evil.com", "good.xn--com-x68d.evil.com a.com a.com good.com.evil.com"},
		{"https://a.co\u200bm https://b.co\x1b(B\x1b[mm", "a.com b.com"},
		{"https://api.dev.<region>.a.com https://b.co[1-3].a.com https://c.dev.#{x}.com https://d.com.<br> https://e.com[1]", "(invalid_host) (invalid_host) (invalid_host) d.com e.com"},
		{"https://a.com(.)kz https://a.com[dot]kz https://a.com\xffx.org https://a.com\x00x", "a.com.kz a.com.kz (invalid_encoding) a.com"},
		{`http:\\a.com http:///b.com http:/c.com ftp://d.com`, "a.com b.com"},
		{"http://a.home.arpa http://com/ http://a.test http://[::ffff:1.2.3.4]", "a.home.arpa(local_name) com(local_name) a.test(local_name) ::ffff:102:304(ip_address)"},
	})
}

func TestAnEncodedCharacterIsNeverSplit(t *testing.T) {
	var cases [][2]string
	for _, u := range []string{"=C3=BC", "=C3=\n=BC", "=\r\n=C3=\r\n=BC=\r\n", "%C3%BC", `\xC3\xBC`} {
		cases = append(cases, [2]string{strings.ReplaceAll("mUnchen.de http://mUnchen.de a@mUnchen.de", "U", u), "xn--mnchen-3ya.de xn--mnchen-3ya.de xn--mnchen-3ya.de"})
	}
	expect(t, find(scan.FindBare), describe, append(cases, [2]string{"key=A1.com", "a1.com"}))
}

func TestTheLimitOnAMatchNeverShortensAHost(t *testing.T) {
	const limit = 16384
	for n := limit - 40; n < limit; n++ {
		url := "http://" + strings.Repeat("u", n) + "@example.co.uk/"
		records := scanText(t, scan.Options{}, url)
		want := "example.co.uk"
		if len(url) > limit {
			want = "(too_long)"
		}
		if len(records) == 0 || describe(&records[0]) != want {
			t.Fatalf("after %d bytes of userinfo: got %v, want %s first", n, column(records, describe), want)
		}
		for _, r := range records {
			isShortened := r.Status != scan.Rejected && r.NormalizedHost != "example.co.uk"
			if isShortened || len(r.OriginalMatch) > limit {
				t.Fatalf("after %d bytes of userinfo: %s, %d bytes", n, describe(&r), len(r.OriginalMatch))
			}
		}
	}
	records := scanText(t, scan.Options{}, "https://a.com/"+strings.Repeat("x/", 10_000)+"bob@b.org")
	if len(records) != 2 || len(records[0].OriginalMatch) != limit || records[1].OriginalMatch != "bob@b.org" {
		t.Errorf("past the limit: %v", hostsOf(records))
	}
}

func TestEmails(t *testing.T) {
	expect(t, scan.Options{}, describe, [][2]string{
		{"@name Object@1a2b3c pkg@^1.2 pkg@>=1 '@a.com' {@link a.b} medium.com/@j.dev f@https://a.com/x.js", "a.com"},
		{"pkg@1.2.3 pkg@~1.2.x logo@2x.png user@1000.service pkg@1.2.3.zip a@0x7f.1", strings.TrimSpace(strings.Repeat("(not_an_address) ", 6))},
		{"a@localhost a@10.0.0.1 a@[10.0.0.2] a@[IPv6:::1] a@[b] a@163.com", "localhost(local_name) 10.0.0.1(ip_address) 10.0.0.2(ip_address) ::1(ip_address) 163.com"},
		{"a@@b.com a@b@c.com a@ b", "(multiple_at) (multiple_at) (empty_host)"},
		{`"john doe"@a.com ***@b.com`, "a.com b.com"},
		{"References: <a@b.com>\r\n\t<c=d/e@f.com> <g@h.com>\r\nTo: <i@j.com>", "(not_an_address) (not_an_address) (not_an_address) j.com"},
		{`message-id=<a@b.com> {"Message-Id":"\u003ca@b.com\u003e"} Content-ID: &lt;a@b.com&gt; preferences: a@c.com`, "(not_an_address) (not_an_address) (not_an_address) c.com"},
		{"https://a.com/u/bob@b.com https://a.com/?to=mailto:bob@c.com", "a.com a.com c.com"},
	})
}

func TestSpans(t *testing.T) {
	expect(t, scan.Options{}, func(r *scan.Record) string { return r.OriginalMatch }, [][2]string{
		{"from=Bob@a.com, 'x@b.com' 请联系kim@c.com。", "Bob@a.com x@b.com kim@c.com"},
		{`"a\nbob@a.com\tb" \u003ckim@b.com\u003e x%20jo%40c.com%3E`, `bob@a.com kim@b.com jo%40c.com`},
		{"'https://a.com/it's' https://b.com/it's", "https://a.com/it https://b.com/it's"},
		{"https://a.com/x,y https://a.com/x,b@c.com https://a.com/x;https://b.com", "https://a.com/x,y https://a.com/x b@c.com https://a.com/x https://b.com"},
		{"https://a.com/?u=https://b.com/p&n=1", "https://a.com/?u=https://b.com/p&n=1 https://b.com/p"},
		{"https://a.com/?u=http://b.com/?v=http://c.com/z", "https://a.com/?u=http://b.com/?v=http://c.com/z http://b.com/?v= http://c.com/z"},
		{"u=https%3A%2F%2Fa.com%2Fp%3Fx%3D1%26y&z=2", "https%3A%2F%2Fa.com%2Fp%3Fx%3D1%26y"},
		{`{"u":"https:\/\/a.com\/p\"x"} &quot;https://b.com/p&quot;`, `https:\/\/a.com\/p https://b.com/p`},
		{"\x1b[4mhttps://a.com/p\x1b[0m. https://b.com/p\x1b[2Jx", "https://a.com/p https://b.com/p"},
		{"https://a.com/p。次 https://b.com./p https://c.com.", "https://a.com/p https://b.com./p https://c.com"},
	})
}

func TestEscapes(t *testing.T) {
	via := func(r *scan.Record) string { return describe(r) + ":" + r.Via }
	expect(t, scan.Options{}, via, [][2]string{
		{`https:\u002F\u002Fa\u002Ecom https\x3a\x2F\x2Fb.com https:\\/\\/c.com bob\u0040d.com`, "a.com:json b.com:json c.com:json d.com:json"},
		{"http%253A%252F%252Fa.com%252Fp http%25253A%25252F%25252Fb.com", "a.com:percent b.com:percent"},
		{"http%3A%2F%2Fa.com%252F%40b.com%2F http%3A%2F%2Fa.com%2F%40b.com", "b.com:percent a.com:percent"},
		{"https&#58;&#47;&sol;a&period;com bob&#64;b.com https:&amp;#x2F;&amp;#x2F;c.com", "a.com:html b.com:html c.com:html"},
		{"https://www.\x1b[01;31m\x1b[Kexample\x1b[m\x1b[K.com ht=\ntp://a.c=\r\nom bob@b.=\ncom", "www.example.com:ansi a.com:qp b.com:qp"},
		{"https://a.com/?u=https%3A%2F%2Fb.com", "a.com: b.com:percent+nested"},
	})
	expect(t, scan.Options{NoDecode: true}, via, [][2]string{{`https:\/\/a.com https%3A%2F%2Fb.com https://c.com[.]kz`, "a.com: c.com.kz:defang"}})
	expect(t, scan.Options{NoNested: true}, describe, [][2]string{{"https://a.com/?u=https://b.com,https://c.com", "a.com c.com"}})
	expect(t, scan.Options{}, func(r *scan.Record) string { return r.Path + "?" + r.Query }, [][2]string{
		{`https:\/\/a.com\/p?x=1\u0026y=%2F https%3A%2F%2Fa.com%2Fp%3Fx%3D%2520`, "/p?x=1&y=%2F /p?x=%20"},
	})
}

func TestModes(t *testing.T) {
	const text = "ftp://a.com www.b.com //c.com d.com 192.0.2.1 hxxp://e[.]com f[.]com ./g"
	for mode, want := range map[scan.Mode]string{
		scan.FindSchemes: "a.com e.com", scan.FindWWW: "a.com www.b.com c.com e.com", scan.FindBare: "a.com www.b.com c.com d.com e.com f.com",
		scan.FindIP: "192.0.2.1(ip_address)", scan.FindDefanged: "e.com f.com", scan.FindRelative: "(no_base)",
	} {
		expect(t, find(mode), describe, [][2]string{{text, want}})
	}
	expect(t, find(scan.FindSchemes), func(r *scan.Record) string { return r.Scheme + "=" + describe(r) }, [][2]string{
		{"resource://devtools/x redis://cache:1 file:///etc git+https://a.com jdbc:mysql://u:p@b.com", "resource=devtools(opaque_host) redis=cache(local_name) git+https=a.com mysql=b.com"},
		{"android-app://com.google.android.gm", "android-app=com.google.android.gm(ambiguous_name)"},
	})
	expect(t, find(scan.FindIP), describe, [][2]string{
		{"1.2.3.4.5 1.2.3 1.2.3.400 v1.2.3.4 12:30:45 a::b 00:1a:2b:3c:4d:5e https://a.com/1.2.3.4", "a.com"},
		{"10.0.0.1-10.0.0.9 x/010.0.0.2:80.", "10.0.0.1(ip_address) 10.0.0.9(ip_address) 10.0.0.2(ip_address)"},
		{"::1, [2001:DB8::1]:443 addr:fe80::2%eth0 1:2:3:4:5:6:7:8.", "::1(ip_address) 2001:db8::1(ip_address) fe80::2(ip_address) 1:2:3:4:5:6:7:8(ip_address)"},
	})
	expect(t, find(scan.FindDefanged), describe, [][2]string{
		{"hXXps[://]a[.]com hxxp[:]//b(dot)com bob[at]c{.}com kim [at] d [dot] com 192.0.2[.]1 setup[.]py", "a.com b.com c.com d.com 192.0.2.1(ip_address) setup.py"},
	})
	expect(t, find(scan.FindRelative), func(r *scan.Record) string { return r.OriginalMatch }, [][2]string{
		{`<a href="/a?b">x</a> <img src='i.png'> [t](d/e.md) ../f a/./b href="tel:1" href=g>`, "/a?b i.png d/e.md ../f g"},
	})
}

func TestBareNames(t *testing.T) {
	expect(t, find(scan.FindBare), describe, [][2]string{
		{"CONNECT a.example.com:443 _dmarc.example.org. nas.local mx.example.de[192.0.2.1] www.setup.py", "a.example.com _dmarc.example.org nas.local(local_name) mx.example.de www.setup.py"},
		{`请访问a.com。 wait...b.com \\srv.example.com\share "x\nc.com" u=%20d.com ` + "\x1b[1me.com", "a.com b.com srv.example.com c.com d.com e.com"},
		{"www.exam=\nple.com KEY=\nb.com href=3Dc.com a=40d=2Eorg", "www.example.com b.com c.com d.org"},
		{"first.name+tag@a.com https://b.com/c.com?d=e.com", "a.com b.com e.com"},
	})
	for _, name := range []string{
		"setup.py", "Main.java", "README.md", "user.name", "lib.rs:52", "org.apache.app", "/srv/example.com", `C:\example.com`, "api-*.example.com",
		"self.user.id", "console.info", "a.b.zip", "my_file.pt", "items.at(i)", "Outer.Info", "config.h.in", "1.0.0-rc.final",
	} {
		records := scanText(t, find(scan.FindBare), name)
		if len(records) != 1 || records[0].ReasonCode != "ambiguous_name" {
			t.Errorf("%q gives %v", name, column(records, describe))
		}
	}
}

func TestBase(t *testing.T) {
	resolved := func(r *scan.Record) string {
		return r.Scheme + "://" + r.NormalizedHost + r.Path + "=" + cmp.Or(r.Relation, "none")
	}
	expect(t, scan.Options{Base: "https://www.example.com/a/b"}, resolved, [][2]string{
		{`../x href="y" src="//cdn.example.com/z" href="#top"`, "https://www.example.com/x=same_origin https://www.example.com/a/y=same_origin https://cdn.example.com/z=same_site https://www.example.com/a/b=same_origin"},
		{`href="\\a.com/x" href="/\b.com/x"`, "https://a.com/x=cross_site https://b.com/x=cross_site"},
		{"https://www.example.com:443/ http://www.example.com/ https://example.org/ a@example.com", "https://www.example.com/=same_origin http://www.example.com/=same_site https://example.org/=cross_site ://example.com=none"},
	})
}

func TestParse(t *testing.T) {
	s := newScanner(t, scan.Options{})
	for candidate, want := range map[string]string{
		" setup.py\r": "domain setup.py", "example.com:8080/p": "domain example.com", "Bob@Example.com": "email example.com", "mailto:a@b.org?s=x": "email b.org",
		"user:pw@a.com": "domain a.com", "//a.com/p": "url a.com", `https:\/\/a.com\/p`: "url a.com", `https://a.com\news`: "url a.com", "a[.]com": "domain a.com",
		`http://\t.com`: "url t.com",
		"2001:db8::1":   "ip 2001:db8::1(ip_address)", "[::1]:80": "ip ::1(ip_address)", "192.0.2.1": "ip 192.0.2.1(ip_address)", "/a/b": "relative_url (no_base)",
		"": "domain (empty_host)", "not a host": "domain (invalid_host)", "a@@b.com": "email (multiple_at)", "localhost:3000": "domain localhost(local_name)",
		"jdbc:mysql://db.a.com:1/x": "url db.a.com", "a.notasuffix": "domain a.notasuffix(unlisted_suffix)",
	} {
		if r := s.Parse(candidate); string(r.CandidateType)+" "+describe(&r) != want {
			t.Errorf("%q gives %s %s, want %s", candidate, r.CandidateType, describe(&r), want)
		}
	}
}
