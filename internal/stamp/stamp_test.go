package stamp

import (
	"math/rand/v2"
	"testing"
	"time"
)

func written(t Time) string {
	if t == None {
		return ""
	}
	return string(t.Append(nil))
}

func TestValue(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-04T10:00:05.000000+0100":         "2026-03-04T09:00:05Z",
		"2026-03-04 23:30:00-05":                  "2026-03-05T04:30:00Z",
		"2026-03-04 10:00:00 +05:30":              "2026-03-04T04:30:00Z",
		"2026-03-04 10:00:00,250":                 "2026-03-04T10:00:00.25Z",
		"2026-03-04 10:00:00 UTC":                 "2026-03-04T10:00:00Z",
		"2026/3/4 12:05 AM":                       "2026-03-04T00:05:00Z",
		"2026-03-04T10:00:00.1234567891Z":         "2026-03-04T10:00:00.123456789Z",
		"2026-03-04":                              "2026-03-04T00:00:00Z",
		"1772618400":                              "2026-03-04T10:00:00Z",
		"1772618400.25":                           "2026-03-04T10:00:00.25Z",
		"1772618400250":                           "2026-03-04T10:00:00.25Z",
		"1772618400250.5":                         "2026-03-04T10:00:00.2505Z",
		"1772618400250000000":                     "2026-03-04T10:00:00.25Z",
		"[04/Mar/2026:23:30:00 -0500]":            "2026-03-05T04:30:00Z",
		"Wed, 4 Mar 2026 10:00:00 GMT":            "2026-03-04T10:00:00Z",
		"Wed Mar 04 10:00:00.5 2026":              "2026-03-04T10:00:00.5Z",
		"Mar 4, 2026 1:00:00 PM":                  "2026-03-04T13:00:00Z",
		"2026-03-04 10:00PM":                      "2026-03-04T22:00:00Z",
		"March 4, 2026 10:00\u202fpm":             "2026-03-04T22:00:00Z",
		"Mar 4, 2026 @ 10:00:00.000":              "2026-03-04T10:00:00Z",
		"Wed Mar 04 2026 10:00:00 GMT+0100 (CET)": "2026-03-04T09:00:00Z",
		"2026-03-04 10:00 UTC+2":                  "2026-03-04T08:00:00Z",
		"2026-03-04 10:00:00.5 +01":               "2026-03-04T09:00:00.5Z",
		"Wed Mar  4 10:00:00 UTC 2025":            "2025-03-04T10:00:00Z",
		"Feb 29 10:00:00":                         "02-29T10:00:00Z",
		"2026-02-29T10:00:00Z":                    "",
		"2026-03-04T24:00:00Z":                    "",
		"0001-01-01T00:00:00Z":                    "",
		"9999-12-31T00:00:00Z":                    "",
		"04.03.2026 10:00":                        "2026-03-04T10:00:00Z",
		"3/4/2026 10:00":                          "",
		"10:00:00":                                "",
		"20260304100000":                          "",
		"9999999999999999999999999999999999 ":     "",
		"":                                        "",
	} {
		if got := written(Parser{}.Value([]byte(text)).Time); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestFirst(t *testing.T) {
	for line, want := range map[string]string{
		"<13>Mar  4 10:00:00 host 2027-01-01T00:00:00Z":  "2025-03-04T10:00:00Z",
		"Mar  4 10:00:00 2600 sshd":                      "2025-03-04T10:00:00Z",
		"Mar 04 2026 10:00:00: %ASA":                     "2026-03-04T10:00:00Z",
		"04-Mar-2026 10:00:00.000 query":                 "2026-03-04T10:00:00Z",
		"1772618400 200 TCP_MISS":                        "2026-03-04T10:00:00Z",
		"audit(1772618400.250:71)":                       "2026-03-04T10:00:00.25Z",
		"2026-03-04 07:00:00 -03 LOG":                    "2026-03-04T10:00:00Z",
		"2026-03-04 10:00:00 -12.5 degrees":              "2026-03-04T10:00:00Z",
		"2026-03-04 11:00:00 CET app":                    "2026-03-04T10:00:00Z",
		"2026-07-04 12:00:00 Europe/Berlin app":          "2026-07-04T10:00:00Z",
		"Wed Mar 4 05:00:00 2026 -0500 x":                "2026-03-04T10:00:00Z",
		"Wed Mar 4 05:00:00 EST 2026 x":                  "2026-03-04T10:00:00Z",
		"Mar  4 10:00:00 WEST sshd":                      "2025-03-04T10:00:00Z",
		"2026-03-04 10:00:00,42,x":                       "2026-03-04T10:00:00Z",
		"Mar  4 10:00:00 2001:db8::1 x":                  "2025-03-04T10:00:00Z",
		"Mar  4 10:00:00 pm-host x":                      "2025-03-04T10:00:00Z",
		"2026-03-04 10:00:00,200,x":                      "2026-03-04T10:00:00Z",
		"GET http://example.com/?d=2020-01-01T00:00:00Z": "",
		"sent 1772618400 bytes":                          "",
		"GET /2026/03/04/post":                           "",
		"v1.1772618400.5":                                "",
	} {
		first, _ := Parser{Year: 2025}.First([]byte(line))
		if got := written(first.Time); got != want {
			t.Errorf("%q has %q, want %q", line, got, want)
		}
	}
}

func TestAgreesWithPackageTime(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		want := time.Unix(1e6+rng.Int64N(4e9), 0).In(time.FixedZone("", (rng.IntN(105)-48)*15*60))
		for _, layout := range []string{time.RFC3339, time.RFC1123Z, "02/Jan/2006:15:04:05 -0700", "2006-01-02 03:04:05 PM -07:00"} {
			got := Parser{}.Value([]byte(want.Format(layout))).Time
			if got != Of(want) || got.Day() != Of(want.Truncate(24*time.Hour)) || got.Hour() != Of(want.Truncate(time.Hour)) {
				t.Fatalf("%s is %s", want.Format(layout), written(got))
			}
		}
	}
}

func TestAStampWithoutAYearKeepsItsDayAndIsNotDated(t *testing.T) {
	got := Parser{}.Value([]byte("Dec 31 23:59:59")).Time
	if got.IsDated() || written(got.Day()) != "12-31T00:00:00Z" {
		t.Errorf("dated: %v; its day: %s", got.IsDated(), written(got.Day()))
	}
}

func TestAMemoAgreesWithItsParser(t *testing.T) {
	rng, memo := rand.New(rand.NewPCG(1, 2)), Memo{}
	seeds := []string{"2026-03-04T10:00:05.250000+0100", "1970-01-01T00:00:00.000Z", "2026-03-04T10:00:05.1234567891", "2026-02-30T10:00:05.2", "1772618400.5"}
	for range 2000 {
		seed := seeds[rng.IntN(len(seeds))]
		for range 10 {
			text := []byte(seed)
			text[len(text)-1-rng.IntN(min(len(text), 14))] = "0159.Z x"[rng.IntN(8)]
			if got, want := memo.Value(Parser{}, text), (Parser{}).Value(text); got != want {
				t.Fatalf("%s is %s, want %s", text, written(got.Time), written(want.Time))
			}
		}
	}
}

func TestDatesWithSlashes(t *testing.T) {
	for text, want := range map[string]string{
		"3/14/2026 1:00:00 PM": "2026-03-14T13:00:00Z", "14/03/2026 13:00:00": "2026-03-14T13:00:00Z",
		"3/4/2026 1:00:00 PM": "2026-03-04T13:00:00Z?", "4/03/2026 1:00:00 PM": "2026-03-04T13:00:00Z?", "04/03/2026 13:00:00": "",
	} {
		s := Parser{ReadsSlashes: true}.Value([]byte(text))
		if got := written(s.Time) + map[bool]string{true: "?"}[s.IsGuess]; got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestAZoneIsThatOfTheStampsWithoutOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for _, name := range []string{"Europe/Berlin", "America/Sao_Paulo", "+05:30", "JST"} {
		zone, err := ParseZone(name)
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			at := time.Unix(1e9+rng.Int64N(1e9), 0).In(zone)
			got := time.Unix(0, int64(Parser{Zone: zone}.Value([]byte(at.Format(time.DateTime))).Time))
			stated := Parser{Zone: zone}.Value([]byte(at.UTC().Format(time.RFC3339))).Time
			if got.In(zone).Format(time.DateTime) != at.Format(time.DateTime) || stated != Of(at) {
				t.Fatalf("%v is %v, and in UTC %s", at, got, written(stated))
			}
		}
	}
	for _, name := range []string{"", "Local", "CST", "Europe/Nowhere", "+1"} {
		if _, err := ParseZone(name); err == nil {
			t.Errorf("%q is a zone", name)
		}
	}
}
