package embedded

import (
	"bytes"
	"maps"
	"mime"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
)

// An entity is a message or a part of one, as its header describes it. All but the boundary and the name are in lower case.
type entity struct {
	mediaType, charset, boundary, fileName, encoding string
	// isQuoted says that the header stands within a text, so it may describe nothing that follows.
	isQuoted   bool
	joinsLines bool // see flowedText
}

func (e *entity) isMessage() bool {
	return e.mediaType == "message/rfc822" || e.mediaType == "message/global"
}

func (e *entity) isMultipart() bool { return strings.HasPrefix(e.mediaType, "multipart/") }

func (e *entity) isEncrypted() bool {
	return e.mediaType == "multipart/encrypted" || strings.HasSuffix(e.mediaType, "pkcs7-mime")
}

func (e *entity) isUnencoded() bool {
	switch e.encoding {
	case "", "7bit", "8bit", "binary", "7-bit", "8-bit":
		return true
	}
	return false
}

func (e *entity) hasOtherCharset() bool {
	return e.charset != "" && e.charset != "utf-8" && !e.isQuoted
}

// hasWideCharset reports whether not even ASCII is written as itself.
func (e *entity) hasWideCharset() bool {
	return strings.HasPrefix(e.charset, "utf-16") || strings.HasPrefix(e.charset, "utf-32")
}

// fieldName returns the name of the header field that a line starts, or nil.
func fieldName(line []byte) []byte {
	const longest = 76
	for i, c := range line[:min(len(line), longest)] {
		if c == ':' && !bytes.HasPrefix(line[i+1:], []byte("//")) { // which would be a URL
			return line[:i]
		}
		if c <= ' ' || c > '~' || c == ':' {
			break
		}
	}
	return nil
}

// readHeader passes a header and the blank line after it, and adds what it says to e.
func (m *mail) readHeader(e entity) entity {
	if line := m.peekLine(); isEnvelope(trimByteOrderMark(line)) {
		m.pass(line)
	}
	for hasFields := false; ; hasFields = true {
		line := m.peekLine()
		if m.endsBody(line) || m.isClosed() {
			return e
		}
		if (line[0] == '\r' || line[0] == '\n') && len(bytes.TrimRight(line, "\r\n")) == 0 {
			m.pass(line)
			return e
		}
		// A line that was folded wrongly does not end a header, but a body may follow one without a blank line.
		isField := len(fieldName(trimByteOrderMark(line))) > 0
		if !isField && (!hasFields || e.encoding != "") {
			return e
		}
		if e.encoding != "" || !m.passPlainFields() {
			m.readField(&e)
		}
	}
}

// readField passes a field with its continuation lines.
func (m *mail) readField(e *entity) {
	m.fillGap()
	start := m.partHere(nil)
	m.field = m.field[:0]
	for line := m.peekLine(); len(m.field) == 0 || m.continuesField(line); line = m.peekLine() {
		m.field = append(m.field, line...)
		m.advance(line)
	}
	m.note(e)
	m.host.NoteCharset(m.line, firstUnknownCharset(m.field))
	if text := append(takeDividedURLs(m.field), takeEncodedWords(m.field)...); len(text) > 0 {
		start.Content = bytes.NewReader(text)
		start.Charset = "utf-8"
		m.open(start)
	}
	m.write(m.field)
}

// takeDividedURLs returns those that a field may divide anywhere, each in one piece, and blanks them out.
func takeDividedURLs(field []byte) (urls []byte) {
	if bytes.Contains(field, []byte("*1")) { // RFC 2231
		value, _ := valueOf(field, "Content-Type:")
		if _, parameters := parseValue(value); parameters["url"] != "" {
			blankOut(field[len("Content-Type:"):])
			return []byte(strings.Join(slices.Sorted(maps.Values(parameters)), " ") + " ")
		}
	}
	for rest := field; hasPrefixFold(field, "List-") && len(rest) > 0; { // RFC 2369
		var url []byte
		_, rest, _ = bytes.Cut(rest, []byte("<"))
		url, rest, _ = bytes.Cut(rest, []byte(">"))
		if pieces := bytes.Fields(url); len(pieces) > 1 {
			urls = append(append(urls, bytes.Join(pieces, nil)...), ' ')
			blankOut(url)
		}
	}
	return urls
}

// continuesField allows for a parameter on a line that lacks its indent.
func (m *mail) continuesField(line []byte) bool {
	if len(line) == 0 || len(m.field) >= longestLine {
		return false
	}
	if ascii.IsBlank(line[0]) {
		return true
	}
	if !hasPrefixFold(m.field, "Content-") {
		return false
	}
	name, _, hasValue := bytes.Cut(line, []byte("="))
	return hasValue && containsFold([]string{"boundary", "charset", "name", "filename", "format", "delsp"}, name)
}

// valueOf returns the value of a field in one line, if the field has that name.
func valueOf(field []byte, name string) (value string, ok bool) {
	if !hasPrefixFold(field, name) {
		return "", false
	}
	var unfolded strings.Builder
	unfolded.Grow(len(field))
	for line := range bytes.Lines(field[len(name):]) {
		unfolded.Write(withoutLineEnd(line))
	}
	return withoutComments(unfolded.String()), true
}

// withoutComments takes out what stands in parentheses outside quotes. Within a word they are kept, as names of files have them.
func withoutComments(value string) string {
	if !strings.Contains(value, "(") {
		return value
	}
	var plain []byte
	depth, isQuoted := 0, false
	for i := 0; i < len(value); i++ {
		c := value[i]
		startsComment := c == '(' && !isQuoted && (depth > 0 || len(plain) == 0 || strings.IndexByte(" \t;\"=/", plain[len(plain)-1]) >= 0)
		switch {
		case startsComment:
			depth++
		case depth > 0 && c == '\\':
			i++
		case depth > 0 && c == ')':
			depth--
		case depth == 0:
			isQuoted = isQuoted != (c == '"' && !bytes.HasSuffix(plain, []byte(`\`)))
			plain = append(plain, c)
		}
	}
	return string(plain)
}

// A contentType is the value of that field.
type contentType struct {
	mediaType  string
	parameters map[string]string
}

// parseType is parseValue that remembers the first few short values, since a mailbox repeats those.
func (m *mail) parseType(value string) (mediaType string, parameters map[string]string) {
	const most, longest = 256, 60
	known, ok := m.types[value]
	if !ok {
		known.mediaType, known.parameters = parseValue(value)
	}
	if !ok && len(m.types) < most && len(value) <= longest && known.parameters["boundary"] == "" {
		m.types[value] = known
	}
	return known.mediaType, known.parameters
}

// note adds what the field in hand says to an entity.
func (m *mail) note(e *entity) {
	field := trimByteOrderMark(m.field)
	if !hasPrefixFold(field, "Content-") {
		return
	}
	if value, ok := valueOf(field, "Content-Transfer-Encoding:"); ok {
		if e.isUnencoded() { // of two such fields, one that hides something counts
			e.encoding = firstWord(value)
		}
	}
	if value, ok := valueOf(field, "Content-Type:"); ok {
		mediaType, parameters := m.parseType(value)
		e.mediaType = mediaType
		e.boundary = strings.TrimSpace(parameters["boundary"])
		e.joinsLines = mediaType == "text/plain" && strings.EqualFold(parameters["format"], "flowed") && strings.EqualFold(parameters["delsp"], "yes")
		if charset := firstWord(parameters["charset"]); strings.HasPrefix(mediaType, "text/") && !strings.HasSuffix(charset, "ascii") {
			e.charset = charset
		}
		if e.fileName == "" {
			e.fileName = decodeName(parameters["name"])
		}
	}
	if value, ok := valueOf(field, "Content-Disposition:"); ok && strings.Contains(value, "=") {
		_, parameters := parseValue(value)
		if name := parameters["filename"]; name != "" {
			e.fileName = decodeName(name)
		} else if quote := strings.LastIndexByte(value, '\''); quote >= 0 { // in a charset that the library does not know
			e.fileName, _, _ = strings.Cut(value[quote+1:], ";")
		}
	}
}

// parseValue is mime.ParseMediaType, but keeps the parameters of a value that breaks its rules, such as boundary=--=_1.
func parseValue(value string) (first string, parameters map[string]string) {
	first, parameters, err := mime.ParseMediaType(value)
	if err == nil {
		return first, parameters
	}
	parameters = map[string]string{}
	_, rest, _ := strings.Cut(value, ";")
	for parameter := range strings.SplitSeq(rest, ";") {
		name, text, _ := strings.Cut(parameter, "=")
		parameters[strings.ToLower(strings.TrimSpace(name))] = strings.Trim(text, " \t\"")
	}
	return firstWord(value), parameters
}

// firstWord returns a value without its parameters or comment.
func firstWord(value string) string {
	if end := strings.IndexAny(value, ";("); end >= 0 {
		value = value[:end]
	}
	return strings.ToLower(strings.Trim(value, " \t\""))
}
