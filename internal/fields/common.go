package fields

import (
	"bytes"
	"slices"
	"strings"
)

// commonNames holds the other spellings of the fields that most logs have. A record's own field of the name comes first.
var commonNames = map[string]string{
	"client": `src_ip srcip src id.orig_h c-ip remote_addr remote_ip remoteaddr remip client_ip clientip client_addr clientaddress clienthost
		client.ip client.address source.ip source_ip sourceip source_address sourceaddress sourceipaddress src_addr srcaddr
		request.remote_ip httprequest.remoteip downstream_remote_address ip_address ipaddress ip`,
	"query": "dns.rrname dns.queries.rrname dns.question.name dns.query question.name rrname qname query_name queryname qh domain",
	"url": `request request.url request.uri request_uri request_url requesturl uri http.url url.full url.original cs-uri cs-uri-stem
		clientrequesturi httprequest.requesturl`,
	"referrer": referrerNames,
	"referer":  referrerNames,
	"user":     "remote_user username user_name user.name suser srcuser usrname cs-username useridentity.username",
	"status":   "status_code statuscode sc-status http.status response.status http.response.status_code httprequest.status edgeresponsestatus downstreamstatus",
}

const referrerNames = `referrer referer http_referer http_referrer cs(referer) http.http_refer http.request.referrer request.headers.referer
	httprequest.referer clientrequestreferer requestcontext referralurl`

// A commonName is one that a query has, with the slot that takes its other spellings.
type commonName struct {
	own, others Slot
	isURL       bool
}

// addCommonName does nothing for any other name.
func (q *Query) addCommonName(name string, own Slot) {
	spellings, isCommon := commonNames[name]
	if !isCommon {
		return
	}
	isOfElement := name == "client" || name == "user" || name == "status"
	others := q.addGroup(spellings, isOfElement)
	q.common = append(slices.Clip(q.common), commonName{own: own, others: others, isURL: name == "url"})
}

// withCommonNames adds those that some fields stand for.
func (q *Query) withCommonNames(slots Slots) Slots {
	for _, c := range q.common {
		if slots.Has(c.others) {
			slots |= c.own.set()
		}
	}
	return slots
}

// giveCommonNames gives each to the first field of the record in hand that has another spelling of it. All of them are scanned.
func (r *Reader) giveCommonNames() {
	for _, c := range r.query.common {
		if !r.Has.Has(c.others) {
			continue
		}
		isScanned, own := r.query.scanned.Has(c.own), r.firstValue(c.own)
		if own != nil && own.Shape == Object && !isScanned { // as "client":{"ip":…} is
			own.Slots &^= c.own.set()
		} else if r.Has.Has(c.own) {
			continue
		}
		r.Has |= c.own.set()
		for i := 0; i < len(r.Values); i++ {
			if v := &r.Values[i]; v.Slots.Has(c.others) && v.Shape != Object {
				r.giveName(i, c)
				if !isScanned {
					break
				}
			}
		}
	}
}

func (r *Reader) giveName(value int, c commonName) {
	v := r.Values[value]
	if target, isRequest := RequestTarget(r.text, v.Span); c.isURL && isRequest {
		v.Span, v.Slots = target, c.own.set()
		r.Values = slices.Insert(r.Values, value+1, v)
	} else {
		r.Values[value].Slots |= c.own.set()
	}
}

// RequestTarget returns the middle of a value such as "GET /a HTTP/1.1".
func RequestTarget(text []byte, value Span) (target Span, isRequest bool) {
	const shortestMethod, longestMethod = len("GET"), len("MKCALENDAR")
	line, size := text[value.Start:value.End], 0
	for size < len(line) && size < longestMethod && 'A' <= line[size] && line[size] <= 'Z' {
		size++
	}
	if size < shortestMethod || byteAt(line, size) != ' ' {
		return value, false
	}
	target = Span{value.Start + size + len(" "), value.End}
	if protocol := bytes.LastIndex(line, []byte(" HTTP")); protocol > size {
		target.End = value.Start + protocol
	}
	return target, true
}

// NamesOfQuestions returns the fields that the user gave and that are known to hold the names of DNS questions.
func (q *Query) NamesOfQuestions() (slots Slots) {
	spellings := strings.Fields("query " + commonNames["query"])
	for slot := range q.named.All {
		if slices.Contains(spellings, strings.ToLower(q.names[slot])) {
			slots |= slot.set()
		}
	}
	return slots
}
