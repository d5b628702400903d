// Package bench holds the benchmarks of whole scans. "make bench-go" runs them with the others.
package bench
