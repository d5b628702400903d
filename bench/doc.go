// Package bench holds the benchmarks of whole scans. "make bench" runs them with the others.
package bench
