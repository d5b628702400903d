package main

import (
	"fmt"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/version"
)

const (
	purpose  = "turn logs and mixed text into a deduplicated table of the domains in them"
	synopsis = "domscan [flags] [PATH...]"
)

func aboutPaths() string {
	return "A PATH is a file, a folder, or a " + anyOf(append(codec.Names(), container.Names()...)) + ` file. Office documents, mail and WARC are decoded too. With no PATH, or with "-", standard input is read. ` +
		"By default domscan finds http and https URLs and emails. It never uses the network."
}

// anyOf joins two or more words as "a, b or c".
func anyOf(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

var examples = [][2]string{
	{"domscan access.log proxy.log.gz", "one row for each host"},
	{"domscan -k domain --top 10 /var/log", "the ten commonest domains"},
	{"domscan -l --find bare dns.log", "also names with no scheme, as a list"},
	{"domscan --deny @bad.txt logs.tar.zst", "exit 1 if a listed host occurs"},
	{"domscan --baseline hosts.txt .", "exit 1 if a host is new"},
	{"domscan --field url --by .user a.csv", "the hosts in a column, for each user"},
	{"domscan --lines -k domain -l urls.txt", "the domain of each line"},
}

// notes close both the help and the manual page.
func notes() [][2]string {
	return [][2]string{
		{"Patterns", "example.com (that name and all below it), *.example.com (only below it), =example.com (only that name), " +
			"a glob such as *shop*.com, like:example.com (its look-alikes), an IP address, a CIDR range, or @FILE for a file of them. Pattern flags are repeatable."},
		{"Columns", "By default: " + strings.Join(column.Names(column.Defaults()), ", ") +
			". More: " + strings.Join(column.Names(column.Extras()), ", ") + ", .FIELD for a field of the row's record, and list.NAME for one of the list's entry."},
		{"Fields", "Names come from JSON, a CSV, TSV, Zeek or W3C header, key=value pairs, a known server's log or --log-format. " +
			"client, query, url, referrer, user and status work in every log that has them. A number counts words, or cells under --delimiter."},
		{"Exit status", "0 done, also with no rows; 1 a gate failed; 2 bad usage, or an input or output error."},
		{"Environment", "NO_COLOR turns colour off. DOMSCAN_SIMD=off forces the portable path."},
	}
}

func (f *flagSpec) signature() string {
	signature := strings.TrimSpace("--" + f.name + " " + f.argument)
	if f.short != "" {
		return "-" + f.short + ", " + signature
	}
	return signature
}

// commonFlags are those of -h, each with a help that fits one line.
var commonFlags = map[string]string{
	"find":            "also find: schemes, www, bare, ip, defanged, relative, encoded",
	"key":             "one row for each host (default), domain or suffix",
	"count":           "count each key, most frequent first",
	"top":             "as --count, but only the first N rows",
	"field":           "look only in this field of each record",
	"deny":            "exit 1 on a host that matches; @FILE reads a list",
	"baseline":        "exit 1 on a key that is not in FILE",
	"update-baseline": "write or refresh that FILE",
	"glob":            "in folders, scan only files that match",
	"format":          "table, csv, tsv, jsonl, html or sarif",
	"output":          "write to FILE, in the format of its extension",
	"list":            "print only the keys, one a line",
}

// shortHelp fits a terminal of 24 lines.
func shortHelp(groups []flagGroup) string {
	const commonExamples = 4
	var b strings.Builder
	fmt.Fprintf(&b, "Usage: %s\nT%s.\n\n", synopsis, purpose[1:])
	writeExamples(&b, examples[:commonExamples])
	b.WriteString("\n")
	for _, group := range groups {
		for _, spec := range group.flags {
			if brief, isCommon := commonFlags[spec.name]; isCommon {
				spec.writeHelp(&b, brief)
			}
		}
	}
	b.WriteString("\nRun 'domscan --help' for all flags.\n")
	return b.String()
}

func writeExamples(b *strings.Builder, some [][2]string) {
	for _, example := range some {
		fmt.Fprintf(b, "  %-40s%s\n", example[0], example[1])
	}
}

func (f *flagSpec) writeHelp(b *strings.Builder, text string) {
	const helpColumn = 27
	indent := "      "
	if f.short != "" {
		indent = "  "
	}
	fmt.Fprintf(b, "%-*s%s\n", helpColumn, indent+f.signature(), wrap(text, helpColumn))
}

func help(groups []flagGroup) string {
	var b strings.Builder
	b.WriteString("Examples:\n")
	writeExamples(&b, examples)
	fmt.Fprintf(&b, "\nUsage: %s\n  %s\n", synopsis, wrap("T"+purpose[1:]+". "+aboutPaths(), 2))
	for _, group := range groups {
		fmt.Fprintf(&b, "\n%s:\n", group.title)
		for _, spec := range group.flags {
			spec.writeHelp(&b, spec.help)
		}
	}
	for _, note := range notes() {
		fmt.Fprintf(&b, "\n%s:\n  %s\n", note[0], wrap(note[1], 2))
	}
	return b.String()
}

const helpWidth = 80

// wrap breaks a text that starts at column indent into lines of at most helpWidth.
func wrap(text string, indent int) string {
	words := strings.Fields(text)
	wrapped, width := words[0], indent+len(words[0])
	for _, word := range words[1:] {
		space := " "
		width += len(space + word)
		if width > helpWidth {
			space = "\n" + strings.Repeat(" ", indent)
			width = indent + len(word)
		}
		wrapped += space + word
	}
	return wrapped
}

func manualPage(groups []flagGroup) string {
	roff := strings.NewReplacer(`\`, `\e`, "-", `\-`, `"`, `\(dq`).Replace
	var b strings.Builder
	fmt.Fprintf(&b, ".TH DOMSCAN 1 \"\" \"domscan %s\" \"User Commands\"\n.SH NAME\ndomscan \\- %s\n", roff(version.String()), purpose)
	fmt.Fprintf(&b, ".SH SYNOPSIS\n%s\n.SH DESCRIPTION\n%s\n.SH EXAMPLES\n", synopsis, roff(aboutPaths()))
	for _, example := range examples {
		fmt.Fprintf(&b, ".TP\n\\fB%s\\fR\n%s\n", roff(example[0]), roff(example[1]))
	}
	b.WriteString(".SH OPTIONS\n")
	for _, group := range groups {
		fmt.Fprintf(&b, ".SS %s\n", roff(group.title))
		for _, spec := range group.flags {
			fmt.Fprintf(&b, ".TP\n\\fB%s\\fR\n%s\n", roff(spec.signature()), roff(spec.help))
		}
	}
	for _, note := range notes() {
		fmt.Fprintf(&b, ".SH %s\n%s\n", strings.ToUpper(note[0]), roff(note[1]))
	}
	return b.String()
}
