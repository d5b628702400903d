// A module of its own, so that the baselines add nothing to domscan's dependencies.
module github.com/domscan/domscan/bench/compare

go 1.26.0

require (
	github.com/klauspost/compress v1.21.0
	golang.org/x/net v0.65.0
	mvdan.cc/xurls/v2 v2.6.0
)
