package fields

import (
	"strings"
	"sync"
)

// A builtIn is a format of logs that is known by its lines. Its template is as those of --log-format are, and also:
//
//   - What stands between « and » may be missing.
//   - A space stands for one or more.
//   - A field is a word, unless it is quoted or is in builtInClasses. One whose name starts with "_" cannot be asked for.
//
// A format with a $message is an envelope: that field is read as a line of its own.
type builtIn struct{ name, template, sample string }

const (
	accessEnd     = ` [$time] "$request" $status $bytes« "$referrer"« "$agent"»»$_more`
	sampleEnd     = ` [04/Mar/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5 "https://a.example.com/" "curl/8"`
	bindStart     = `«$time »«$category: »«$level: »client «@$_ »$client#$port«/key $_»« ($_text)»: «view $view: »`
	unboundStart  = `«[$time] »«$time »«unbound»[$_] $level: $client `
	windowsStart  = `$time $_ PACKET $_ $protocol `
	haproxyStart  = `$client:$port [$time] `
	syslogStart   = `«<$_number>»$time `
	dnsmasqSerial = `«UDP »«TCP »$_number `
)

// builtIns are tried in this order.
var builtIns = [...]builtIn{
	{"an access log", `$client«, $_text» - $user` + accessEnd, `192.0.2.1 - kim lee` + sampleEnd},
	{"an access log", `$vhost $client«, $_text» - $user` + accessEnd, `www.example.com:443 192.0.2.1 - -` + sampleEnd},
	{"an access log", `$client $_ $remote_user` + accessEnd, `192.0.2.1 ident kim` + sampleEnd},
	{
		"nginx's error log",
		`$time [$level] $_number#$_number: $error, client: $client, server: «$server»«, subrequest: "$subrequest"»«, request: "$request"»` +
			`«, upstream: "$upstream"»«, host: "$host"»«, referrer: "$referrer"»`,
		`2026/03/04 10:00:00 [error] 7#7: *1 open() failed, client: 192.0.2.1, server: , request: "GET / HTTP/1.1", host: "a.example.com"`,
	},
	{
		"Squid", `$time $elapsed $client $result/$status $bytes $method $url $user $hierarchy/$peer $content_type$_more`,
		`1772618400.000      5 192.0.2.1 TCP_TUNNEL/200 0 CONNECT a.example.com:443 - HIER_DIRECT/198.51.100.1 -`,
	},
	{
		"HAProxy",
		haproxyStart + `$frontend $backend/$server $timers $status $bytes $_ $_ $termination $_ $_ «{$request_headers} »«{$response_headers} »"$request"$_more`,
		`192.0.2.1:5000 [04/Mar/2026:10:00:00.000] web b/s 0/0/0/0/0 404 283 - - ---- 1/1/0/0/0 0/0 {a.example.com} "GET / HTTP/1.1"`,
	},
	{
		"HAProxy", haproxyStart + `$frontend $backend/$server $timers $bytes $termination $_ $_`,
		`192.0.2.1:5000 [04/Mar/2026:10:00:00.000] tcp b/s 1/0/0 308 -- 1/1/0/0/0 0/0`,
	},
	{
		"BIND", bindStart + `query: $query $class $type $flags« ($_)»« [ECS $_]»`,
		`04-Mar-2026 10:00:00.000 queries: info: client @0x55 192.0.2.1#5153 (a.example.com): view in: query: a.example.com IN A +E(0) (192.0.2.53)`,
	},
	{
		"dnsmasq", `«$time »«` + dnsmasqSerial + `$_/$_number »query[$type] $query from $client`,
		`Mar  4 10:00:00 dnsmasq[4]: 7 192.0.2.1/5153 query[A] a.example.com from 192.0.2.1`,
	},
	{
		"dnsmasq", `«$time »«` + dnsmasqSerial + `$client/$port »$action« $_» $name $_is« $answer»`,
		`Mar  4 10:00:00 dnsmasq[4]: 7 192.0.2.1/5153 gravity blocked a.example.com is 0.0.0.0`,
	},
	{"Unbound", unboundStart + `$query $type $class`, `[1772618400] unbound[2:0] info: 192.0.2.1 a.example.com. A IN`},
	{
		"Unbound", unboundStart + `$name $type $class $rcode $_ $_number $bytes« on $_ $_ $_number»`,
		`Mar 04 10:00:00 unbound[2:0] reply: 192.0.2.1 a.example.com. A IN NOERROR 0.000000 1 82`,
	},
	{
		"CoreDNS", `«$time »[$level] «[»$client«]»:$port - $_number "$type $class $query $protocol $_number $_ $_number" $rcode$_more`,
		`2026-03-04T10:00:00Z [INFO] 192.0.2.1:42114 - 64820 "A IN a.example.com. udp 57 false 1232" NOERROR qr,rd 66 0.0001s`,
	},
	{
		windowsDNS, windowsStart + `Rcv $client $_ Q [$_text] $type $query`,
		`3/4/2026 10:00:00 AM 0E70 PACKET  00000000033397A0 UDP Rcv 192.0.2.1    5b47   Q [0001   D   NOERROR] A      (1)a(7)example(3)com(0)`,
	},
	{
		windowsDNS, windowsStart + `Snd $client $_ R Q [$_text] $type $name`,
		`04.03.2026 10:00:00 0E70 PACKET  00000000033397A0 UDP Snd 192.0.2.1    5b47 R Q [8081   DR  NOERROR] A      (1)a(7)example(3)com(0)`,
	},
	{
		windowsDNS, windowsStart + `$direction $server $_ «R »$_ [$_text] $type $name`,
		`3/4/2026 10:00:00 AM 0E70 PACKET  00000000033397A0 UDP Snd 192.0.2.53   5b47   Q [0001   D   NOERROR] A      (1)a(7)example(3)com(0)`,
	},

	// The envelopes.
	{"BIND", bindStart + `$message`, `04-Mar-2026 10:00:00.000 client @0x55 192.0.2.1#5153 (a.example.com): query (cache) 'a.example.com/A/IN' denied`},
	{"HAProxy", haproxyStart + `$message`, `192.0.2.1:5000 [04/Mar/2026:10:00:00.000] web/1: SSL handshake failure`},
	{"CRI", `$time $stream $_tag« $message»`, `2026-03-04T10:00:00.000000000Z stdout F hello`},
	{
		"syslog", `<$_number>1 «$time»«-» $syslog_host $syslog_program $syslog_pid $_ $_data« $message»`,
		`<13>1 2026-03-04T10:00:00Z gw app 7 - [a@1 b="\]"] hello`,
	},
	{"syslog", syslogStart + `«$syslog_host »$syslog_program«[$syslog_pid]»: «@cee:»« »$message`, `Mar  4 10:00:00 gw app[7]: hello`},
	{"syslog", syslogStart + `$syslog_host $message`, `<13>Mar  4 10:00:00 gw hello`},
	{"Docker Compose", `$container | «$time_utc »$message`, `web-1  | 2026-03-04T10:00:00.000000000Z hello`},
	{"kubectl", `[pod/$container] «$time_utc »$message`, `[pod/web-1/nginx] 2026-03-04T10:00:00Z hello`},
}

// windowsDNS writes dates by its locale, and names by their labels' lengths.
const windowsDNS = "the Windows DNS debug log"

// builtInClasses says what the fields of builtIns hold.
var builtInClasses = map[string]class{
	"time": stampClass, "time_utc": zuluClass, "client": nameClass, "vhost": nameClass, "syslog_host": nameClass, "syslog_program": tagClass,
	"_number": numberClass, "port": numberClass, "status": numberClass, "bytes": numberClass, "elapsed": numberClass,
	"category": lettersClass, "level": lettersClass, "query": dnsNameClass, "name": dnsNameClass,
	"_text": textClass, "error": textClass, "answer": textClass, "message": textClass, "request_headers": textClass, "response_headers": textClass,
	"_more": moreClass, "_data": dataClass,
}

// builtInChoices holds the fields that are one of a few words.
var builtInChoices = map[string][]string{
	"stream": {"stdout", "stderr"}, "_tag": {"F", "P"}, "_is": {"is", "to"}, "class": {"IN", "CH", "HS", "ANY", "NONE"},
	"action": strings.Fields("reply forwarded cached cached-stale config validation DHCP gravity regex exactly special blocked Pi-hole /etc/hosts"),
}

var builtInTemplates = sync.OnceValue(func() (all []*Template) {
	for _, b := range builtIns {
		all = append(all, compileBuiltIn(b))
	}
	return all
})
