package column

import "slices"

// All holds the columns that can be asked for by name, in the order of the help and of the default table.
var All = []*Def{
	Source,
	SourceRow,
	OriginalMatch,
	CandidateType,
	FullHost,
	NormalizedHost,
	RegistrableDomain,
	PublicSuffix,
	{Name: "unicode_host", Default: true, Safe: true, OfHost: true, Fill: unicodeHost, Display: hostDisplay},
	Status,
	RejectionReason,

	Offset,
	EndOffset,
	Line,
	{Name: "subdomain", Needs: NeedsSplit, Safe: true, OfHost: true, Fill: subdomain},
	{Name: "domain_label", Needs: NeedsSplit, Safe: true, OfHost: true, Fill: domainLabel},
	{Name: "private_domain", Needs: NeedsSplit, Safe: true, OfHost: true, Fill: privateDomain, Display: domainDisplay},
	{Name: "host_type", Safe: true, Fill: hostType},
	{Name: "suffix_section", Needs: NeedsSplit, Safe: true, Fill: suffixSection},
	ReasonCode,
	Scheme,
	{Name: "userinfo", Needs: NeedsParts, Fill: userinfo},
	{Name: "port", Type: Number, Needs: NeedsParts, Safe: true, Fill: port},
	{Name: "path", Needs: NeedsParts, Fill: path, Gated: openPath, IsText: true},
	{Name: "query", Needs: NeedsParts, Fill: query, Gated: openQuery, IsText: true},
	{Name: "fragment", Needs: NeedsParts, Fill: fragment, Gated: openFragment, IsText: true},
	{Name: "via", Safe: true, Fill: via},
	{Name: "relation", Needs: NeedsParts, Safe: true, Fill: relation},
	Pattern,
	PatternSource,
	Likeness,
	Count,
	{Name: "last_source", Needs: NeedsLast, Fill: lastSource, Redacted: lastSourceNumber, Gated: maskedName(lastSource), Display: Display{KeepsEnd: true}},
	{Name: "last_row", Type: Number, Needs: NeedsLast | NeedsLineNumber, Safe: true, Fill: lastRow},
	Time,
	Day,
	Hour,
	FirstSeen,
	LastSeen,
	{Name: "row_key", OfHost: true, Fill: rowKey, Redacted: shownRowKey, Gated: shownRowKey},
}

// The columns that other packages refer to.
var (
	Source            = &Def{Name: "source", Default: true, Fill: source, Redacted: sourceNumber, Gated: maskedName(source), Display: Display{KeepsEnd: true, Steady: true}}
	SourceRow         = &Def{Name: "source_row", Type: Number, Default: true, Needs: NeedsLineNumber, Safe: true, Fill: sourceRow}
	OriginalMatch     = &Def{Name: "original_match", Default: true, Needs: NeedsMatch, Fill: originalMatch, Redacted: schemeAndHost, Gated: schemeAndHost}
	CandidateType     = &Def{Name: "candidate_type", Default: true, Safe: true, Fill: candidateType}
	FullHost          = &Def{Name: "full_host", Default: true, OfHost: true, Fill: fullHost, Redacted: withPlainPlaceholders(fullHost), Gated: withPlainPlaceholders(fullHost), Display: hostDisplay}
	NormalizedHost    = &Def{Name: "normalized_host", Default: true, Safe: true, OfHost: true, Fill: normalizedHost, Display: Display{Priority: HostName, KeepsEnd: true, Colored: true}}
	RegistrableDomain = &Def{Name: "registrable_domain", Default: true, Needs: NeedsSplit, Safe: true, OfHost: true, Fill: registrableDomain, Display: domainDisplay}
	PublicSuffix      = &Def{Name: "public_suffix", Default: true, Needs: NeedsSplit, Safe: true, OfHost: true, Fill: publicSuffix}
	Status            = &Def{Name: "status", Default: true, Safe: true, Fill: status, Display: Display{Priority: Name, Colored: true, Steady: true}}
	RejectionReason   = &Def{Name: "rejection_reason", Default: true, Safe: true, Fill: rejectionReason, Display: Display{Colored: true}}
	Offset            = &Def{Name: "offset", Type: Number, Safe: true, Fill: offset}
	EndOffset         = &Def{Name: "end_offset", Type: Number, Needs: NeedsMatch, Safe: true, Fill: endOffset}
	Line              = &Def{Name: "line", Needs: NeedsLine, Fill: line, Gated: openLine, IsText: true}
	ReasonCode        = &Def{Name: "reason_code", Safe: true, Fill: reasonCode, Display: Display{Colored: true}}
	Pattern           = &Def{Name: "pattern", Fill: patternText, Redacted: maskedName(briefPattern), Gated: maskedName(briefPattern)}
	PatternSource     = &Def{Name: "pattern_source", Fill: patternSource, Redacted: maskedName(patternSource), Gated: maskedName(patternSource), Display: Display{KeepsEnd: true}}
	Likeness          = &Def{Name: "likeness", Safe: true, Fill: likeness}
	Count             = &Def{Name: "count", Type: Number, Safe: true, Fill: count}
	Scheme            = &Def{Name: "scheme", Needs: NeedsParts, Safe: true, Fill: scheme}
	Time              = &Def{Name: "time", Needs: NeedsTime, Safe: true, Fill: timeOfRecord, Display: timeDisplay}
	FirstSeen         = &Def{Name: "first_seen", Needs: NeedsTimes, Safe: true, Fill: firstSeen, Display: timeDisplay}
	LastSeen          = &Def{Name: "last_seen", Needs: NeedsTimes, Safe: true, Fill: lastSeen, Display: timeDisplay}
	Day               = &Def{Name: "day", Needs: NeedsTime, Safe: true, Fill: day, Display: timeDisplay}
	Hour              = &Def{Name: "hour", Needs: NeedsTime, Safe: true, Fill: hour, Display: timeDisplay}

	// Key is what --list prints. It cannot be asked for by name.
	Key = &Def{OfHost: true, Fill: key, Redacted: withPlainPlaceholders(key), Gated: withPlainPlaceholders(key)}
)

var (
	hostDisplay   = Display{Priority: HostName, KeepsEnd: true}
	domainDisplay = Display{Priority: Name, KeepsEnd: true}
	timeDisplay   = Display{Priority: Name, Steady: true}
)

// Groupable holds the columns, beside those of fields, that can be a part of the key.
var Groupable = []*Def{Source, Day, Hour, Scheme}

// Named returns the column with a name, or nil.
func Named(name string) *Def {
	if IsField(name) {
		return OfField(name[len(fieldMark):])
	}
	if field, isOfList := ListFieldOf(name); isOfList {
		return &Def{Name: name, ListField: field, Display: Display{Priority: Name}}
	}
	if i := slices.IndexFunc(All, func(def *Def) bool { return def.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

// Defaults returns the default columns.
func Defaults() []*Def {
	return slices.DeleteFunc(slices.Clone(All), func(def *Def) bool { return !def.Default })
}

// Extras returns the columns that are printed only if they are asked for.
func Extras() []*Def {
	return slices.DeleteFunc(slices.Clone(All), func(def *Def) bool { return def.Default })
}

// Names returns the name of each column.
func Names(columns []*Def) []string {
	names := make([]string, len(columns))
	for i, def := range columns {
		names[i] = def.Name
	}
	return names
}
