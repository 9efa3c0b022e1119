package output

import (
	"maps"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// RunCommand is the shell command that runs a scenario with these parameters and further arguments.
func RunCommand(path string, params map[string]string, more ...string) string {
	if len(path) > 1 && strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return shellescape.QuoteCommand(slices.Concat([]string{"raysim", "run", path}, SetFlags(params), more))
}

// SetFlags are the arguments that give these parameters.
func SetFlags(params map[string]string) (words []string) {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		words = append(words, "--set", name+"="+params[name])
	}
	return words
}
