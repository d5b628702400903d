package scan

import (
	"io/fs"
	"time"

	"github.com/domscan/domscan/trie"
)

// Options say what to scan for and which rows to keep. The zero value finds http
// and https URLs and emails, and gives one row for each host.
//
// Most fields are a flag of the command, and errors call them by the flag's name.
type Options struct {
	// Find adds discovery modes. Deny looks everywhere, whatever they are. If Find is
	// empty, Deny also turns on schemes, bare, ip and defanged for Allow, unless there is a baseline.
	Find []Mode
	// NoDecode leaves escapes as they are.
	NoDecode bool
	// Lines turns discovery off: each line is one candidate, and gives one row.
	Lines bool
	// Base is an absolute URL to resolve relative ones against. It turns FindRelative on.
	Base string

	// SuffixList replaces the built-in list.
	SuffixList *trie.Trie
	// Private uses the list's private section too.
	Private bool
	// StripWWW drops a leading www or www0…www9 label from NormalizedHost.
	StripWWW bool

	// Key is what makes two accepted rows the same. The default is KeyHost.
	Key Key
	// All keeps repeats.
	All bool
	// Statuses, if any, are the ones to keep. A gate ignores them.
	Statuses []Status
	// Count counts each key, and sorts the most frequent first. Rows then come when the scan ends.
	Count bool
	// Top is Count, but keeps only that many rows.
	Top int

	// Types, if any, are the ones to keep.
	Types []Type
	// Match and Exclude keep and drop hosts by patterns: example.com (with all below it), *.example.com,
	// =example.com, a glob, like:example.com, an IP address, a CIDR range, or
	// "@" and the path of a file of them.
	Match, Exclude []string
	// After keeps only candidates that directly follow one of these texts.
	After []string
	// Delimiter divides fields in place of spaces, with CSV quoting, and ends a match.
	Delimiter byte
	// NoNested drops candidates inside URLs.
	NoNested bool
	// External keeps only URLs whose scheme, host or port is not Base's.
	External bool

	// Fields are the only ones in which hosts are looked for: names such as "dns.rrname", or numbers.
	// docs/fields.md has the layouts that give names.
	Fields []string
	// Where keeps the records that meet conditions such as "status=200", "user!=root" and "src_ip=10.0.0.0/8".
	Where []string
	// By adds to the key: "source", "day", "hour", "scheme", "list.NAME", or a field with a dot before it.
	By []string
	// Since and Until keep the records from the one time on, and before the other. A zero time is no bound.
	Since, Until time.Time
	// TimeField holds each record's time, in place of the layout's usual field.
	TimeField string
	// Year is that of each input's first stamp that has none, such as syslog's. It rolls over at New Year.
	Year int
	// Zone is that of the stamps that have none. The default is UTC.
	Zone *time.Location
	// LogFormat describes a log's lines, as nginx's log_format or Apache's LogFormat does. Any $name is a field.
	LogFormat string

	// Deny, Allow and Baselines are gates. With any of them, the only rows are those
	// that fail: a host that matches a Deny pattern, one that matches no Allow
	// pattern, or a key that is in no baseline. [Scanner.Check] gives the verdict.
	Deny, Allow []string
	// Baselines are the paths of files that list the known keys.
	// A baseline's header gives Key, Find, Lines, NoDecode, Private, StripWWW, Globs and GitIgnore.
	Baselines []string
	// UpdateBaseline makes [Scanner.Write] write the next version of the one baseline to Output.Baseline,
	// and print the keys that it adds and removes. The file need not exist.
	UpdateBaseline bool
	// IgnoreMarkers are texts that let the lines which hold one pass every gate.
	IgnoreMarkers []string
	// AllowEmpty lets a gate pass that met no text. See [ErrNothingScanned].
	AllowEmpty bool

	// Redact masks all of the input but schemes and hosts, and numbers the sources.
	Redact bool
	// NoMask turns off the masking of a gate's rows and messages, which then may show secrets.
	NoMask bool
	// LineText fills in Record.Line.
	LineText bool
	// Times fills in a Record's times. RecordFields are the fields that Record.Field gives, beside those of By.
	Times        bool
	RecordFields []string
	// ListFields are the columns or keys of the lists in Deny and Match that are kept, beside those of By.
	// Record.ListField gives them, and Output.Columns may name them as list.NAME.
	ListFields []string

	// Globs choose among the files in folders. One that starts with "!" excludes, under a gate also a file that is named.
	Globs []string
	// GitIgnore leaves out the files in folders that git ignores.
	GitIgnore bool
	// Follow reads the links in folders, but for those that make a loop.
	Follow bool
	// Pre holds commands as "GLOB=COMMAND". A file or member that matches is scanned as the command prints it.
	Pre []string
	// Skip holds files that are never scanned, such as the run's own output.
	// Pattern and baseline files need not be in it.
	Skip []fs.FileInfo
	// Diff reads each input as a unified diff or as git log -p, and scans only the added lines. A row has the
	// new file's path and line, and no offsets. In a history, its source is COMMIT:PATH and its time the commit's.
	Diff bool
	// Encoding names that of texts without a byte order mark. The default is UTF-8.
	Encoding string
	// RangeStart and RangeEnd limit the scan to those bytes of each text; an end of
	// 0 is the text's. Each candidate belongs to exactly one of any adjoining ranges.
	RangeStart, RangeEnd int64

	// MaxDepth limits the nesting of archives. The default is 8.
	MaxDepth int
	// MaxRatio limits how many times an input may expand, once past 1 GiB. The default is 10,000.
	MaxRatio int64
	// MaxMemory limits the bytes for keys, rows, patterns, the baseline and decoders.
	// The default is 80% of what the process may use.
	MaxMemory int64
	// Jobs is the number of workers; the default is the usable CPUs. ChunkSize is
	// what each takes at a time: 64 bytes or more. Neither changes the result, and
	// a low MaxMemory lowers both.
	Jobs, ChunkSize int

	// Warn, if set, is told by New of doubtful patterns and baselines, and of what it passes over in a pattern file.
	// At the end of a scan it is told of each of [Summary.Warnings], and once of [Summary.PassedOver].
	Warn func(error)
}

// A Mode is a kind of candidate that is not looked for by default.
type Mode string

// The modes.
const (
	FindSchemes  Mode = "schemes"  // any scheme://authority
	FindWWW      Mode = "www"      // names that start with www. or //
	FindBare     Mode = "bare"     // any name under a listed or private-use suffix
	FindIP       Mode = "ip"       // IPv4 and IPv6 addresses
	FindDefanged Mode = "defanged" // hxxp://example[.]com and the like
	FindRelative Mode = "relative" // ./, ../, and the targets of href, src and Markdown links
	FindEncoded  Mode = "encoded"  // what the other modes find, within base64 and hex
)

// A Key is a level at which accepted rows are deduplicated.
type Key string

// The keys.
const (
	KeyHost   Key = "host"
	KeyDomain Key = "domain"
	KeySuffix Key = "suffix"
)
