package oracle

import (
	"regexp"
	"strings"
)

// A place is the text on each side of a bare name or address that can say something of it.
type place struct{ before, after string }

const reach = 64

func placeOf(c *candidate) place {
	before := c.lead[max(len(c.lead)-reach, 0):]
	_, port, _ := strings.Cut(c.written, c.host)
	after := port + c.trail[:min(len(c.trail), reach)]
	return place{before: before[strings.LastIndexAny(before, "\r\n")+1:], after: restOfLine.FindString(after)}
}

// A sign is what stands before a name, and after it.
type sign struct{ before, after *regexp.Regexp }

// signsOf reads signs such as `from □ import`, where the box is the name.
func signsOf(forms ...string) (signs []sign) {
	for _, form := range forms {
		before, after, _ := strings.Cut(form, "□")
		signs = append(signs, sign{regexp.MustCompile(`(?:` + before + `)$`), prefix(after)})
	}
	return signs
}

func (p place) has(signs []sign) bool {
	for _, s := range signs {
		if s.before.MatchString(p.before) && s.after.MatchString(p.after) {
			return true
		}
	}
	return false
}

const (
	recordType = `(?:A|AAAA|ANY|CAA|CNAME|DNSKEY|DS|HTTPS|MX|NAPTR|NS|PTR|SOA|SRV|SVCB|TXT|T(?:YPE|ype)\d+)`
	address    = `(?:\d+\.\d+\.\d+\.\d+|[[:xdigit:]:]*::[[:xdigit:]:]*\d)`
	quote      = "[\"'`]"
	keyword    = `(?:assert|await|case|del|delete|elif|if|import|module|new|package|raise|range|return|switch|throw|typeof|while|yield)`
	codeMark   = ` = | == |===|!=|:=|\+=| => |&&| \|\| | \+ | \? |\?\.| <- |\+"|"\+|' \| '|\)[;(]|\) ?\{|\(\)|\)\.[A-Za-z]|(?:if|for) \(|return `
	hostKey    = `(?:\b|_)(?:answer|authority|cn|cname|common|d|dns|ehlo|fqdn|h|helo|include|mailfrom|mx|no_?proxy|ns|q|query|question|` +
		`rdata|relay|rr|san|server|sni|unknownhostexception|zone|\w*host|\w*domain)[_.-]?(?:name)?s?`
	hostWord = `\b(?:connect|dig|domain|dstdomain|eai_again|ehlo|enotfound|forwarded|helo|host|hostname|lookup|nameserver|nslookup|` +
		`ping|query|reply|resolve|resolving|serveralias|server_?name|sni|tcp|udp|whois|zone|` +
		`(?:certificate|connect|connected|connecting|connection|disconnect|lookup|query|received):? (?:to|from|for))`
	pathData = `[-\d ,.MmLlHhVvCcSsQqTtAaZz]*`
)

var (
	restOfLine = prefix(`[^\r\n]*`)

	proofs = signsOf(
		`□\.?(?: \[\d\w*\])?(?:[ \t/|]+(?:\d+|IN)){0,2}[ \t/|]+(?:`+recordType+`|C_INTERNET)\b`, `□\): query`,
		`\b(?:AAAA|CAA|CNAME|DNSKEY|NAPTR|NS|PTR|SOA|SVCB|T(?:YPE|ype)\d+|(?:MX|SRV)[ \d]*)[ \t]+□`,
		`(?:\b`+recordType+`(?:(?: \(Q[MU]\))?\?| IN)|query\[\S*\])[ \t]+□`, `□: type `+recordType+`\b`,
		`(?:Standard query (?:.* )?|(?i:`+hostWord+`)[ \t:]+)`+recordType+`[ \t]+□`,
		`(?:^|[^\w./-])`+address+`(?:#\d+)?[ \t,(|]+□`, `□(?::\d+)?(?:[ \t,()\[|]+| is | has address )`+address,
		`□ is <?(?:CNAME|NXDOMAIN|NODATA)`, `□:(?:443|8080|8443)(?:$|[ \t/]|`+quote+`)`,
		`_SHA.*\t□\t`, `\b(?:GET|HEAD|POST|PUT)\t□\t/`,
	)
	labels = signsOf(
		`(?i)`+hostKey+quote+`? *[:=>][ \t"'\[(<]*(?:[\w.-]+", ?")*□`, `(?i)`+hostWord+`[ \t][ \t"'\[(<]*□`,
	)

	leads      = signsOf(`(?:^|[\s"'=,;:(\[|])\*\.□`, `(?:server|address)=/□/`)
	leadingDot = signsOf(`(?:^|[\s"'=,;:(\[|])\.□`)

	quoted      = signsOf(quote + `□`)
	jsonValue   = signsOf(`": ?"□`)
	withPath    = signsOf(`□/[A-Za-z]`)
	codeStrings = signsOf(`\{ *(?:\w+: )?`+quote+`□`, "`□", quote+`□`+quote+` *[:=]`)
	inBraces    = signsOf(`\{ *□ *[}:|!]`)
	setting     = signsOf(` = □[.\s]*$`)
	statements  = signsOf(`\s\.\.\.□`, `□ (?:import |is None|is not None)`, `(?:^|[{};=(]|else)\s*`+keyword+` (?:not |static )?□`)
	punctuated  = signsOf(`[-(\[{,;:=?!+*&|<>] *□`, `□ *[-()\[\]{},;:=?!+*&|<>]`)
	inMessage   = signsOf(`[ (:=\[,]"[A-Za-z][^"]* □.*"`, `^[^"]* □"`)
	nearCode    = signsOf(
		`(?:`+codeMark+`).*□`, `□.*(?:`+codeMark+`)`, `\w[(\[{][^)\]}]*□`,
		`^\s.*, □.*\)$`, `^\s*(?:for|with|`+keyword+`)\b.*□.*[:{]$`,
	)
	values     = signsOf(`(?:^\s.*|: *)□,\s*$`, `\{[^}]*: *□ *[,}]`, `: *□ *(?:,.*)?\}`, `["']: □`)
	minified   = signsOf(`[{}]\S*□`, `□\S*[{}]`, `=\S*□\S*[,;][a-z]`, `[,;][a-z]\S*=\S*□`)
	inJSON     = signsOf(`":\S*"□`)
	inCodeText = signsOf(`^\s.*[A-Za-z] □`)
	indented   = signsOf(`^\s.*□`)
	bulleted   = signsOf(`^\s*(?:-|by|from) □`)
	inMarkup   = signsOf(`^\s*<.* □.*(?:</|">)`, `^\s*[\w.-]*=".* □.*">`)
	comments   = signsOf(`(?:// |# |/\*|\{@|^>>> ).*□`)
	keys       = signsOf(`^\[\[?□\]*$`, `^□:(?:$|\D\S*$)`, `<□>.*</`, `□;\s*$`)

	withPort    = signsOf(`□[:#/(]\d`)
	addressKeys = signsOf(`(?i)(?:ip|addr|address|src|dst|host|client|server|peer|direct|parent)(?:/|[ (]*[=<>~!]+ ?)□`)
	versions    = signsOf(
		`(?:^|[^\w./-])[A-Z][\w-]*[a-z]/□`, `[A-Za-z]/\d+\.[\d.]*\d[ +][A-Za-z]\w*/□`,
		`\w[=!]=□`, `\d,<□`, `(?:^|[^=<>~!])(?:[<>~]=|~>) ?□`, `\((?:[=!]?=|<<?|>>?) □`,
		`(?i)(?:version|(?:^|[^a-z])(?:build|firmware|oid|rev|revision|rv|section|ver)|(?:^|[^a-z-])v)[\s"':=(<>_]+□`,
		`d="[Mm]`+pathData+`□(?:"|[ ,-][-\d ,.])`,
		`\d[^\d]\.\d`+pathData+`□(?:"|[ ,-][-\d ,.])`, `[\d ,-]□[ ,-]`+pathData+`\d[- ,a-zA-Z]\.\d`,
	)
)

// isVersion reports whether four numbers are a version or a part of an SVG path.
func (p place) isVersion() bool { return !p.has(withPort) && !p.has(addressKeys) && p.has(versions) }

// dropLead takes a wildcard, a leading dot or a key's slash off the text before a name, if that has one.
func (p *place) dropLead(isTrusted bool) bool {
	if strings.HasSuffix(p.before, "DIRECT/") {
		p.before = "host="
		return true
	}
	hasLead, hasDot := p.has(leads), p.has(leadingDot)
	p.before = strings.TrimRight(p.before, "*./")
	return hasLead || hasDot && (p.has(labels) || isTrusted && !p.has(quoted))
}

// remark is a bracket after a word and a space, with any semicolon after it.
var remark = regexp.MustCompile(`((?:^|[[:alnum:])]) \([^()]*)\);?`)

// isNearCode does not take the end of a remark for that of a call.
func (p place) isNearCode() bool {
	const neutralEnd = "${1}x)"
	return place{remark.ReplaceAllString(p.before, neutralEnd), remark.ReplaceAllString(p.after, neutralEnd)}.has(nearCode)
}

func (p place) saysHost(s spelling) bool {
	mayTrustLabel := p.has(quoted) || s == likeHost || s != likeMember && !p.isCode(s)
	isWordInCode := p.has(inCodeText) && p.isNearCode()
	return p.has(proofs) || p.has(labels) && mayTrustLabel && !isWordInCode
}

// speaksAgainst reports whether a name that has the form of a host is in doubt all the same.
func (p place) speaksAgainst(s spelling) bool {
	switch {
	case p.has(jsonValue):
		return false
	case s == likeHost, p.has(withPath):
		return p.isCode(likeHost)
	case p.isCode(s), p.has(comments):
		return true
	case p.has(quoted):
		return p.has(indented)
	}
	return p.has(indented) && !p.has(bulleted) && !p.has(inMarkup) || p.has(keys)
}

func (p place) isCode(s spelling) bool {
	switch {
	case p.has(quoted):
		return s != likeHost && (p.has(codeStrings) || p.isNearCode() || p.has(minified) && !p.has(inJSON))
	case p.has(inBraces):
		return s != likeHost || strings.HasSuffix(p.before, "${")
	case p.has(setting):
		return s >= likeWords || s != likeHost && p.has(indented)
	}
	isInExpression := p.has(punctuated) && p.isNearCode() && !p.has(inMessage)
	return p.has(statements) || isInExpression || s != likeHost && (p.has(values) || p.has(minified))
}
