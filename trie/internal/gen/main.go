// Command gen writes list.bin from the rules in weppos/publicsuffix-go.
package main

import (
	"log"
	"os"
	"strings"

	"github.com/weppos/publicsuffix-go/publicsuffix"

	"github.com/domscan/domscan/trie/internal/table"
)

func main() {
	kinds := map[int]table.Flags{
		publicsuffix.NormalType:    table.Normal,
		publicsuffix.WildcardType:  table.Wildcard,
		publicsuffix.ExceptionType: table.Exception,
	}
	var b table.Builder
	for _, rule := range publicsuffix.DefaultRules() {
		if err := b.Add(rule.Value, kinds[rule.Type], rule.Private); err != nil {
			log.Fatalf("rule %q: %v", rule.Value, err)
		}
	}
	version := strings.TrimPrefix(publicsuffix.ListVersion, "PSL version ")
	if err := os.WriteFile("list.bin", b.Pack(version), 0o644); err != nil {
		log.Fatal(err)
	}
}
