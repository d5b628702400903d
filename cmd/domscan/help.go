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
	return "A PATH is a file, a folder, or a " + anyOf(append(codec.Names(), container.Names()...)) + ` file. Mail and WARC are decoded too. With no PATH, or with "-", standard input is read. ` +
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
	{"domscan --field url --by .user a.csv", "the hosts in a column, for each user"},
	{"domscan --lines -k domain -l urls.txt", "the domain of each line"},
}

// notes close both the help and the manual page.
func notes() [][2]string {
	return [][2]string{
		{"Patterns", "example.com (that name and all below it), *.example.com (only below it), =example.com (only that name), " +
			"an IP address, a CIDR range, or @FILE for a file of them. Pattern flags are repeatable."},
		{"Columns", "By default: " + strings.Join(column.Names(column.Defaults()), ", ") +
			". More: " + strings.Join(column.Names(column.Extras()), ", ") + ", and .FIELD for a field of the row's record."},
		{"Fields", "Names come from JSON, a CSV, TSV, Zeek or W3C header, key=value pairs, or an access log " +
			"(client, user, time, request, status, bytes, referrer, agent). A number counts words, or cells under --delimiter."},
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

func help(groups []flagGroup) string {
	const helpColumn = 25
	var b strings.Builder
	b.WriteString("Examples:\n")
	for _, example := range examples {
		fmt.Fprintf(&b, "  %-40s%s\n", example[0], example[1])
	}
	fmt.Fprintf(&b, "\nUsage: %s\n  %s\n", synopsis, wrap("T"+purpose[1:]+". "+aboutPaths(), 2))
	for _, group := range groups {
		fmt.Fprintf(&b, "\n%s:\n", group.title)
		for _, spec := range group.flags {
			indent := "      "
			if spec.short != "" {
				indent = "  "
			}
			fmt.Fprintf(&b, "%-*s%s\n", helpColumn, indent+spec.signature(), wrap(spec.help, helpColumn))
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
