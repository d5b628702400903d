package testkit

import (
	"strings"
	"sync"

	"github.com/weppos/publicsuffix-go/publicsuffix"
)

// icannList is the ICANN section alone: the oracle's IgnorePrivate option would drop the default rule too.
var icannList = sync.OnceValue(func() *publicsuffix.List {
	list := publicsuffix.NewList()
	for _, rule := range publicsuffix.DefaultRules() {
		if !rule.Private {
			_ = list.AddRule(&rule) // it never fails
		}
	}
	return list
})

// OracleDomain returns the registrable domain of name by weppos/publicsuffix-go,
// or "" if there is none.
func OracleDomain(name string, private bool) string {
	list := publicsuffix.DefaultList
	if !private {
		list = icannList()
	}
	domain, err := publicsuffix.DomainFromListWithOptions(list, strings.ToLower(name), publicsuffix.DefaultFindOptions)
	if err != nil {
		return ""
	}
	return domain
}
