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
	words := []string{"raysim", "run", path}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		words = append(words, "--set", name+"="+params[name])
	}
	return shellescape.QuoteCommand(append(words, more...))
}
