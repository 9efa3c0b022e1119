// Package buildinfo says which raysim this is.
package buildinfo

import "runtime/debug"

// release is set by the linker in a release build.
var release string

// Version is the release, the module's version, or "devel" for a build from a clone.
func Version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/raysim/raysim" && module.Version != "" && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return "devel"
}
