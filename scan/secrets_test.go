package scan_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"mime/quotedprintable"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	columns "github.com/domscan/domscan/internal/column"
	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/internal/testkit/plant"
	"github.com/domscan/domscan/scan"
)

// secretMark is in each piece of a planted secret, and in nothing else.
const secretMark = "zq"

var secretPieces = []string{"Zq2", "9zq", "zqy"}

func pickOne(rng *rand.Rand, choices ...string) string { return choices[rng.IntN(len(choices))] }

// plantedSecret returns marked pieces with punctuation around them.
func plantedSecret(rng *rand.Rand, punctuation string) string {
	var planted strings.Builder
	planted.WriteString(pickOne(rng, "", "", "123"))
	for range 1 + rng.IntN(3) {
		for range rng.IntN(3) {
			planted.WriteByte(punctuation[rng.IntN(len(punctuation))])
		}
		planted.WriteString(pickOne(rng, secretPieces...))
	}
	if rng.IntN(3) == 0 {
		planted.WriteByte(punctuation[rng.IntN(len(punctuation))])
	}
	// These would end an HTML attribute, or make a URL, whose scheme is shown.
	return strings.NewReplacer(`">`, "!", ":/", "!", `:\`, "!").Replace(planted.String())
}

// textWithSecret returns a URL, a connection string or a command that has a secret, and the host example.org.
func textWithSecret(rng *rand.Rand) string {
	const (
		anyPunctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
		// With "=", a bare value could not be told from the next parameter.
		inBareValue = "!\"#$%&'()*+,-./:;<>?@[\\]^_`{|}~"
		// With "@", one that ends in a suffix would be an email, whose host is shown.
		inToken = "+/=-_.:"
	)
	user := pickOne(rng, "bob", "", "zqkey", `CORP\tom`, "bob@zq.com", "john.zq", "x-access-token")
	scheme := pickOne(rng, "https", "http", "postgres", "mongodb+srv", "jdbc:mysql", "amqps", "hxxps")
	password := pickOne(rng, "password", "user[password]", "pw", "PWD", "db_pass", "newPassword")
	token := pickOne(rng, "key", "apiKey", "X-Amz-Signature", "client_secret", "access_token", "sig", "API-KEY", "jsessionid")
	quoted, _ := json.Marshal(plantedSecret(rng, anyPunctuation+" ")) // a string cannot fail
	return pickOne(rng,
		scheme+"://"+user+":"+plantedSecret(rng, anyPunctuation)+"@example.org"+pickOne(rng, "", "/", ":5432/db?a=1", "/@user"),
		scheme+"://"+plantedSecret(rng, "+/=-_@")+"@example.org/",
		"jdbc:oracle:thin:scott/"+plantedSecret(rng, anyPunctuation)+"@example.org:1521:x",
		"root:"+plantedSecret(rng, anyPunctuation)+"@tcp(example.org:3306)/db",
		"bob:"+plantedSecret(rng, anyPunctuation)+"@example.org",
		"https://example.org/?a=1&"+password+"="+plantedSecret(rng, inBareValue)+"&b=2",
		"https://example.org/"+pickOne(rng, "?", "#", "x;")+token+"="+plantedSecret(rng, inToken)+pickOne(rng, "", ".zq.com"),
		"Server=example.org;User ID=a;"+password+"="+plantedSecret(rng, inBareValue)+";Encrypt=true",
		`{"`+pickOne(rng, password, token)+`":`+string(quoted)+`,"url":"https://example.org/"}`,
		"curl -H 'Authorization: Bearer "+plantedSecret(rng, inToken)+".zq.io' --"+token+" "+plantedSecret(rng, inToken)+" https://example.org",
	)
}

func respelled(t *testing.T, rng *rand.Rand, text string) string {
	switch rng.IntN(8) {
	case 0:
		return "https://example.net/?next=" + url.PathEscape(text)
	case 1:
		quoted, err := json.Marshal(text)
		kit.Must(t, err)
		return `{"message":` + strings.ReplaceAll(string(quoted), "/", `\/`) + "}"
	case 2:
		return "<p>" + html.EscapeString(text) + "</p>"
	case 3:
		var encoded strings.Builder
		w := quotedprintable.NewWriter(&encoded)
		_, err := w.Write([]byte(strings.Repeat("a ", rng.IntN(38)) + text))
		kit.Must(t, err)
		kit.Must(t, w.Close())
		return encoded.String()
	case 4:
		return strings.NewReplacer(".", "[.]", "@", "[@]", "://", "[://]").Replace(text)
	case 6: // as PowerShell appends it
		return strings.Join(strings.Split("see "+text+" ", ""), "\x00") + "\x00"
	case 5: // a row whose line is cut, perhaps within the secret
		padding := strings.Repeat("a ", 460+rng.IntN(52))
		return "example.net " + padding + text + " " + padding + "example.com"
	}
	return text
}

var maskingOptions = []scan.Options{
	{Allow: []string{"allowed.test"}},
	{Allow: []string{"allowed.test"}, Find: allModes},
	{Deny: []string{"example.org", "example.net", "com", "io"}},
	{Redact: true, Find: allModes, Statuses: []scan.Status{scan.Accepted, scan.Duplicate, scan.Separate, scan.Rejected}},
}

func TestNoColumnShowsAPlantedSecret(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 6))
	lines := make([]string, 2000)
	for i := range lines {
		lines[i] = respelled(t, rng, textWithSecret(rng))
	}
	text := strings.Join(lines, "\n\n")
	physicalLines := strings.Split(text, "\n")
	for _, o := range maskingOptions {
		o.All, o.LineText = true, true
		records := scanText(t, o, text)
		if len(records) < len(lines)/2 {
			t.Errorf("only %d rows", len(records))
		}
		for _, r := range records {
			if strings.Contains(strings.ToLower(fmt.Sprint(r)), secretMark) {
				t.Errorf("%q gives %v", strings.ReplaceAll(physicalLines[r.SourceRow-1], "a a ", ""), strings.ReplaceAll(fmt.Sprint(r), "a a ", ""))
			}
		}
	}
}

func TestTheHostBesideASecretIsShown(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 9))
	scanner := newScanner(t, scan.Options{Deny: []string{"example.org"}})
	for range 2000 {
		text, isShown := textWithSecret(rng), false
		for r := range scanner.Text(text) {
			isShown = isShown || r.FullHost == "example.org"
		}
		if !isShown {
			t.Errorf("%q has no row that shows its host", text)
		}
	}
}

// No name or syntax tells these secrets. Only their position does.
func TestDefaultOutputShowsOnlySchemesAndHosts(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 10))
	var text strings.Builder
	for i := range 1000 {
		secret, host := func() string { return plantedSecret(rng, "+=-_:!~*$") }, fmt.Sprintf("h%d.example.org", i)
		place := pickOne(rng,
			"https://"+host+"/bot"+secret()+"/send", "https://"+host+"?"+secret(), "wss://"+host+"/#"+secret(), "https://"+host+":"+secret(),
			"https://"+secret()+"@"+host, secret()+"@"+host, "//"+host+"/"+secret(), "https://${X:-"+secret()+"}."+host, host)
		divider := pickOne(rng, " ", ",", "\t", `","`, " | ", "</td><td>")
		fmt.Fprintln(&text, respelled(t, rng, secret()+divider+place+divider+secret()))
	}
	path := kit.File(t, "in", []byte(text.String()))
	for _, o := range []scan.Options{{Deny: []string{"example.org"}}, {Allow: []string{"allowed.test"}, Find: allModes}} {
		for _, format := range []string{"csv", "tsv", "jsonl", "table", "html", "list", "sarif"} {
			table := strings.ToLower(written(t, o, scan.Output{Format: format}, path))
			if _, body, isPage := strings.Cut(table, "<h1>"); isPage { // after its hash
				table = body
			}
			if at := strings.Index(table, secretMark); at >= 0 || strings.Count(table, ".example.org") < 500 {
				t.Errorf("%s with --deny %v has %q", format, o.Deny, table[max(at-100, 0):min(at+100, len(table))])
			}
		}
	}
}

func TestAnUpdateEndsGreenAndStoresNoSecret(t *testing.T) {
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(seed, 26))
		text := plant.New(rng).Text(3000).Bytes
		text = bytes.ReplaceAll(bytes.ToLower(text), []byte(secretMark), []byte("ab"))
		for range 40 {
			text = append(text, "\n\n"+respelled(t, rng, textWithSecret(rng))...)
		}
		input, base := kit.File(t, "in", text), filepath.Join(t.TempDir(), "base")
		gate := scan.Options{Baselines: []string{base}, Jobs: 1 + rng.IntN(3), ChunkSize: pick(rng, 0, 300), All: seed%2 == 0}
		update := scan.Options{
			Baselines: gate.Baselines, UpdateBaseline: true, Find: allModes[:rng.IntN(2)*len(allModes)], Key: pick(rng, scan.KeyHost, scan.KeyDomain, scan.KeySuffix),
			StripWWW: seed%3 == 0, Private: seed%5 == 0, ChunkSize: pick(rng, 0, 700),
		}
		var stored, said bytes.Buffer
		summary, err := newScanner(t, update).Write(t.Context(), &said, scan.Output{Baseline: &stored}, input)
		kit.Must(t, err)
		kit.Must(t, os.WriteFile(base, stored.Bytes(), 0o600))
		if failures := written(t, gate, scan.Output{Format: "list"}, input); failures != "" || summary.Rows > 0 {
			t.Errorf("seed %d: the update has %d failures, and the gate has %s", seed, summary.Rows, failures)
		}
		for line := range strings.Lines(stored.String()) {
			if slices.ContainsFunc(secretPieces, func(piece string) bool { return strings.Contains(line, strings.ToLower(piece)) }) {
				t.Errorf("seed %d: the baseline has %s", seed, line)
			}
		}
	}
}

func TestNoFormatShowsAPlantedSecret(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 7))
	var text bytes.Buffer
	for i := range 200 {
		fmt.Fprintln(&text, strings.ReplaceAll(textWithSecret(rng), "example.org", fmt.Sprintf("h%d.example.org", i)))
	}
	path := kit.File(t, "in", text.Bytes())
	for _, o := range append(maskingOptions, scan.Options{Allow: []string{"allowed.test"}, Lines: true}) {
		for i, format := range []string{"csv", "tsv", "jsonl", "table", "html", "list", "sarif"} {
			out := scan.Output{Format: format}
			o.Count = i%2 == 0
			switch {
			case format == "sarif" && o.Redact:
				continue
			case format != "sarif" && format != "list":
				needsCount := func(def *columns.Def) bool { return !o.Count && def.Needs.Has(columns.NeedsTimes) }
				out.Columns = columns.Names(slices.DeleteFunc(slices.Clone(columns.All), needsCount))
			}
			var table strings.Builder
			summary, err := newScanner(t, o).Write(t.Context(), &table, out, path, "https://bob:zq@example.org/missing?token=zq")
			kit.Must(t, err)
			_, body, _ := strings.Cut(table.String(), "<h1>") // after the page's hash
			if format != "html" {
				body = table.String()
			}
			if at := strings.Index(strings.ToLower(body), secretMark); at >= 0 || summary.Rows == 0 {
				t.Errorf("%s of %+v has %d rows, and %q", format, o, summary.Rows, body[max(at-100, 0):min(at+100, len(body))])
			}
		}
	}
}

func TestMaskingDoesNotDependOnChunks(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 8))
	var text strings.Builder
	for range 600 { // a few lines, each far longer than a window
		text.WriteString(textWithSecret(rng) + strings.Repeat(" a", rng.IntN(300)))
		if rng.IntN(100) == 0 {
			text.WriteString(pickOne(rng, ` token="`, "\n"))
		}
		text.WriteString(" ")
	}
	o := scan.Options{Allow: []string{"allowed.test"}, Find: allModes, All: true, LineText: true}
	want := scanText(t, o, text.String())
	for _, o.ChunkSize = range []int{700, 5000, 70_000} {
		if got := scanText(t, o, text.String()); !reflect.DeepEqual(got, want) {
			t.Errorf("chunks of %d bytes give other rows", o.ChunkSize)
		}
	}
}

func TestParseRedactsAHostWithinAPassword(t *testing.T) {
	r := newScanner(t, scan.Options{Redact: true}).Parse("https://bob:P@zq.com#1@example.org/")
	if strings.Contains(fmt.Sprint(r), secretMark) {
		t.Errorf("got %+v", r)
	}
}
