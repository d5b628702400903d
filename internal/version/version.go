// Package version says which domscan this is.
package version

import "runtime/debug"

const module = "github.com/domscan/domscan"

// stamped is set by the linker in release builds.
var stamped string

// String returns the release's version, the module's, or "devel".
func String() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
}
