// Package fuzz holds the fuzz targets. "make fuzz" runs them all, and their seeds
// run as ordinary tests.
package fuzz
