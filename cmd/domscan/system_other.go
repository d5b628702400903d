//go:build !windows

package main

// expandWildcards has nothing to do where the shell has done it.
func expandWildcards(paths []string) []string { return paths }

func prepareTerminal() {}
