package main

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/scan"
)

// settings are the flags' values.
type settings struct {
	options scan.Options
	output  scan.Output
	groups  []flagGroup

	suffixList, outputPath, manifestPath, color string
	list, stats, quiet                          bool
	help, version, manual                       bool
	since, until                                string // which --tz completes
	completion, cluster, label                  string
}

// A flagGroup is a section of --help and of the manual page.
type flagGroup struct {
	title string
	flags []flagSpec
}

type flagSpec struct {
	name, short string
	argument    string // "" for a switch
	value       *value
	help        string
}

// formats are those that --format chooses among. The list has a flag of its own.
var formats = slices.DeleteFunc(slices.Clone(output.Specs), func(spec *output.Spec) bool { return spec == output.List })

func formatHelp() string {
	names := output.Names(formats)
	for i, spec := range formats {
		if spec.Note != "" {
			names[i] += " (" + spec.Note + ")"
		}
	}
	return strings.Join(names, ", ")
}

// The values of --color.
const (
	colorAuto   = "auto"
	colorAlways = "always"
	colorNever  = "never"
)

// flagGroups defines every flag, for the parser, --help, the manual page and the completions.
func (s *settings) flagGroups() []flagGroup {
	o := &s.options
	return []flagGroup{
		{"Finding", []flagSpec{
			{"find", "", "LIST", choices(&o.Find, lex.ModeNames[:]), "also find: schemes, www, bare, ip, defanged, relative, encoded"},
			{"no-decode", "", "", toggle(&o.NoDecode), "leave escapes and encodings as they are"},
			{"lines", "", "", toggle(&o.Lines), "parse each line as one URL, email, host or IP; one row for each"},
			{"base", "", "URL", text(&o.Base), "resolve relative URLs against URL, and fill in relation"},
			{"private", "", "", toggle(&o.Private), "use the suffix list's private section too"},
			{"psl", "", "FILE", text(&s.suffixList), "use this suffix list in place of the built-in one"},
			{"strip-www", "", "", toggle(&o.StripWWW), "drop a leading www or www0 to www9 label"},
		}},
		{"Choosing rows", []flagSpec{
			{"key", "k", "KEY", choice(&o.Key, host.KeyNames[:]), "one row for each host (default), domain or suffix"},
			{"all", "a", "", toggle(&o.All), "print repeats too"},
			{"count", "", "", toggle(&o.Count), "count each key, most frequent first"},
			{"top", "", "N", positive(&o.Top), "as --count, but only the first N rows"},
			{"status", "", "LIST", choices(&o.Statuses, record.StatusNames[:]), "print only: accepted, duplicate, separate, rejected"},
			{"type", "", "LIST", choices(&o.Types, record.KindNames[:]), "keep only: url, email, domain, ip, relative_url"},
			{"match", "", "PATTERN", repeated(&o.Match), "keep only hosts that match"},
			{"exclude", "", "PATTERN", repeated(&o.Exclude), "drop hosts that match"},
			{"after", "", "TEXT", repeated(&o.After), "keep only candidates that directly follow TEXT; repeatable"},
			{"no-nested", "", "", toggle(&o.NoNested), "drop URLs inside other URLs"},
			{"external", "", "", toggle(&o.External), "keep only URLs whose scheme, host or port is not that of --base"},
		}},
		{"Fields and times", []flagSpec{
			{"field", "", "FIELD", repeated(&o.Fields), "look only in this field: a name, a JSON path or a number; repeatable"},
			{"log-format", "", "TEMPLATE", text(&o.LogFormat), "read lines by nginx's log_format or Apache's LogFormat; any $name is a field"},
			{"delimiter", "", "C", character(&o.Delimiter), `split fields at C (\t is a tab), with CSV quoting; C also ends a match`},
			{"where", "", "TEST", repeated(&o.Where), "keep only records where FIELD=VALUE or FIELD!=VALUE; VALUE may have * or be a CIDR range; repeatable"},
			{"by", "", "COLUMN", columns(&o.By, column.Groupable), "add to the key and the output: .FIELD, list.NAME, source, day, hour or scheme; repeatable"},
			{"since", "", "TIME", moment(&s.since), "keep only records from this time on, such as 2026-03-01 or 2026-03-01T10:00+01:00"},
			{"until", "", "TIME", moment(&s.until), "keep only records before this time"},
			{"time", "", "FIELD", text(&o.TimeField), "take each record's time from this field"},
			{"year", "", "N", positive(&o.Year), "the year of stamps that have none, such as syslog's"},
			{"tz", "", "ZONE", zone(&o.Zone), "the zone of stamps that have none, such as Europe/Berlin or +01:00 (default UTC)"},
			{"append", "", "LIST", columns(&s.output.Append, column.All), "copy each CSV, TSV or JSON Lines record, and add these columns for its --field"},
		}},
		{"Gates (print only the rows that fail, and exit 1 if there is one)", []flagSpec{
			{"deny", "", "PATTERN", repeated(&o.Deny), "fail on a host that matches, anywhere in the text and under any escape or encoding"},
			{"allow", "", "PATTERN", repeated(&o.Allow), "fail on a host that matches none, and on a malformed URL"},
			{"baseline", "", "FILE", nonEmpty(repeated(&o.Baselines)), "fail on a key that is not in this baseline or earlier output; repeatable"},
			{"update-baseline", "", "", toggle(&o.UpdateBaseline), "write or refresh the baseline, and print the keys that come and go"},
			{"ignore-marker", "", "TEXT", repeated(&o.IgnoreMarkers), "let the lines that hold TEXT pass; repeatable"},
			{"no-mask", "", "", toggle(&o.NoMask), "show matches and columns whole, though they may hold secrets"},
			{"allow-empty", "", "", toggle(&o.AllowEmpty), "pass, in place of exit 2, if there is no text to scan"},
		}},
		{"Input", []flagSpec{
			{"glob", "g", "GLOB", repeated(&o.Globs), "in folders, scan only files that match; !GLOB excludes; repeatable"},
			{"gitignore", "", "", toggle(&o.GitIgnore), "in folders, leave out what git ignores"},
			{"follow", "L", "", toggle(&o.Follow), "in folders, follow links"},
			{"pre", "", "GLOB=COMMAND", repeated(&o.Pre), "scan what COMMAND prints for each matching file or member, given on standard input and as {}; repeatable"},
			{"diff", "", "", toggle(&o.Diff), "read a unified diff or git log -p, and scan only the added lines"},
			{"encoding", "", "NAME", text(&o.Encoding), "the encoding of a text without a byte order mark (default UTF-8)"},
			{"label", "", "TEXT", text(&s.label), "the name of standard input, if it is the only input"},
			{"range", "", "START:END", byteRange(&o.RangeStart, &o.RangeEnd), "scan only these bytes of each text; either may be left out"},
			{"max-depth", "", "N", positive(&o.MaxDepth), "most archives within archives (default 8)"},
			{"max-ratio", "", "N", positive(&o.MaxRatio), "most times that an input may expand, once past 1 GiB (default 10000)"},
			{"max-memory", "", "SIZE", size(&o.MaxMemory, 1), "most memory for keys, rows, lists and decoders (default 80% of what the process may use)"},
			{"jobs", "j", "N", positive(&o.Jobs), "workers (default: the usable CPUs)"},
			{"chunk-size", "", "SIZE", size(&o.ChunkSize, 64), "bytes that a worker takes at a time, such as 64K or 4M"},
		}},
		{"Output", []flagSpec{
			{"format", "f", "FORMAT", choice(&s.output.Format, output.Names(formats)), formatHelp()},
			{"output", "o", "FILE", text(&s.outputPath), "write to FILE, in the format of its extension"},
			{"list", "l", "", toggle(&s.list), "print only the keys, one a line"},
			{"columns", "", "LIST", columns(&s.output.Columns, column.All), "print these columns, or with +LIST these too"},
			{"redact", "", "", toggle(&o.Redact), "mask all but schemes and hosts, for publishing"},
			{"manifest", "", "FILE", text(&s.manifestPath), "record versions, flags, inputs, counts and errors as JSON"},
			{"stats", "", "", toggle(&s.stats), "print bytes, time, speed and counts on standard error"},
			{"color", "", "WHEN", choice(&s.color, []string{colorAuto, colorAlways, colorNever}), "colour the table: auto (default; off under NO_COLOR), always, never"},
			{"quiet", "q", "", toggle(&s.quiet), "no progress bar and no closing summary"},
		}},
		{"About", []flagSpec{
			{"help", "h", "", toggle(&s.help), "print this help; -h prints only the common flags"},
			{"version", "", "", toggle(&s.version), "print the versions of domscan, the suffix list and Unicode, and the vector path"},
			{"completion", "", "SHELL", choice(&s.completion, []string{"bash", "zsh", "fish", "powershell"}), "print completions for bash, zsh, fish or powershell"},
			{"cluster", "", "STEP", choice(&s.cluster, []string{planStep, probeStep, taskStep}), "for the Spark job: plan, probe or task"},
			{"man", "", "", toggle(&s.manual), "print the manual page, as roff"},
		}},
	}
}
