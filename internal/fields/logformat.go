package fields

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/domscan/domscan/internal/ascii"
)

// ParseTemplate compiles nginx's log_format or Apache's LogFormat: the format alone, or the whole directive.
func ParseTemplate(written string) (*Template, error) {
	format, err := formatInDirective(written)
	if err != nil {
		return nil, err
	}
	format = configEscapes.Replace(format)
	b := templateBuilder{Template: Template{name: "--log-format"}, format: format}
	cutField := b.cutApacheField
	if strings.Contains(format, "$") {
		cutField = b.cutNginxField
	}
	for b.at < len(format) {
		if err := cutField(); err != nil {
			return nil, err
		}
	}
	if b.fieldNames() == nil {
		return nil, errors.New("it has no field; write one as $name, or as Apache does, such as %h")
	}
	b.link(classOfField)
	return &b.Template, nil
}

var configEscapes = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\t`, "\t", `\\`, `\`)

func formatInDirective(written string) (string, error) {
	directive := strings.TrimSuffix(strings.TrimSpace(written), ";")
	name, _, _ := strings.Cut(strings.ReplaceAll(directive, "\t", " "), " ")
	if name != "log_format" && name != "LogFormat" {
		return written, nil
	}
	words, err := shellquote.Split(directive)
	switch {
	case err != nil:
		return "", fmt.Errorf("the directive's quotes do not match: %w", err)
	case name == "LogFormat" && len(words) > 1:
		return words[1], nil
	case len(words) > 3 && strings.HasPrefix(words[2], "escape="):
		return strings.Join(words[3:], ""), nil
	}
	return strings.Join(words[min(2, len(words)):], ""), nil
}

func classOfField(p *piece, _ string) class {
	switch p.text {
	case "status", "body_bytes_sent", "bytes_sent":
		return numberClass
	}
	return valueClass
}

// A templateBuilder reads a format from left to right.
type templateBuilder struct {
	Template
	format string
	at     int
}

func (b *templateBuilder) fault(cause string) error {
	return &TemplateError{Template: b.format, At: b.at, Cause: cause}
}

func (b *templateBuilder) addText(text string) {
	if last := len(b.pieces) - 1; last >= 0 && b.pieces[last].class == literalClass {
		b.pieces[last].text += text
	} else {
		b.pieces = append(b.pieces, piece{text: text})
	}
}

// firstBytes holds those of the fields that may follow another at once, as in $host$request_uri.
var firstBytes = map[string]byte{"request_uri": '/', "uri": '/', "document_uri": '/', "is_args": '?', "args": '?', "query_string": '?'}

func (b *templateBuilder) addField(name string) error {
	if last := len(b.pieces) - 1; last >= 0 && b.pieces[last].isField() {
		b.pieces[last].orAt = firstBytes[name]
		if b.pieces[last].orAt == 0 {
			return b.fault("nothing stands between this field and the one before, so they cannot be told apart; write both as one $name")
		}
	}
	b.pieces = append(b.pieces, piece{class: valueClass, text: name})
	return nil
}

// cutText takes the format up to the next mark, and reports whether there was any.
func (b *templateBuilder) cutText(mark string) bool {
	text, _, _ := strings.Cut(b.format[b.at:], mark)
	if text != "" {
		b.addText(text)
		b.at += len(text)
	}
	return text != ""
}

func (b *templateBuilder) cutNginxField() error {
	if b.cutText("$") {
		return nil
	}
	name, rest := cutVariable(b.format[b.at:])
	if name == "" {
		return b.fault("a field is written as $name or ${name}")
	}
	err := b.addField(name)
	b.at = len(b.format) - len(rest)
	return err
}

// apacheFields holds nginx's name for each of Apache's letters.
var apacheFields = map[byte]string{
	'a': "remote_addr", 'h': "remote_addr", 'A': "server_addr", 'b': "body_bytes_sent", 'B': "body_bytes_sent", 'D': "microseconds",
	'f': "request_filename", 'H': "server_protocol", 'I': "request_length", 'k': "connection_requests", 'l': "ident", 'L': "request_id",
	'm': "request_method", 'O': "bytes_sent", 'p': "server_port", 'P': "pid", 'q': "query_string", 'r': "request", 'R': "handler", 's': "status",
	'S': "bytes_transferred", 't': "time", 'T': "request_time", 'u': "remote_user", 'U': "uri", 'v': "server_name", 'V': "host", 'X': "connection_status",
}

// apachePrefixes holds what comes before the NAME of %{NAME}i and the like.
var apachePrefixes = map[byte]string{'i': "http_", 'o': "sent_http_", 'C': "cookie_", 'e': "", 'n': "", 'x': "", 'c': ""}

func (b *templateBuilder) cutApacheField() error {
	if b.cutText("%") {
		return nil
	}
	rest, argument := strings.TrimLeft(b.format[b.at+len("%"):], "<>!,"+ascii.Digits), ""
	if inside, isBraced := strings.CutPrefix(rest, "{"); isBraced {
		var isClosed bool
		if argument, rest, isClosed = strings.Cut(inside, "}"); !isClosed {
			return b.fault("the brace is never closed")
		}
	}
	letter := cmp.Or(rest, " ")[0]
	prefix, isNamed := apachePrefixes[letter]
	var err error
	switch name := apacheFields[letter]; {
	case letter == '%':
		b.addText("%")
	case letter == 't' && argument == "":
		b.addText("[")
		err = b.addField(name)
		b.addText("]")
	case isNamed && argument != "":
		err = b.addField(prefix + strings.ToLower(strings.ReplaceAll(argument, "-", "_")))
	case name != "":
		err = b.addField(name)
	default:
		return b.fault("this is none of Apache's fields; write %% for a percent sign")
	}
	b.at = len(b.format) - len(rest) + 1
	return err
}
