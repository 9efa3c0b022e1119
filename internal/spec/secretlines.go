package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/secret"
)

// SecretLines has the lines of a file on which a secret stands. Those are known by their place, however short they are.
func SecretLines(source input.Source, path string) map[int]bool {
	docs, _ := (&Writings{Source: source}).documents(path) // It has been read before.
	var starts, secrets []int
	for _, doc := range docs {
		m := &Manifest{Position: doc.value.Position, kept: doc.value}
		fields := m.secretFields(cmp.Or(source.Secrets, &secret.Set{}))
		for p := range m.places() {
			starts = append(starts, p.at.Line)
			if fields[joinPath(p.indexed)] != "" && len(p.children()) == 0 && !isControllersFlag(p.value.text) {
				secrets = append(secrets, p.at.Line, p.value.Line)
			}
		}
	}
	// A value may go on until the next field begins.
	const longest = 1000
	slices.Sort(starts)
	lines := map[int]bool{}
	for _, line := range secrets {
		end := line + longest
		if next, _ := slices.BinarySearch(starts, line+1); next < len(starts) {
			end = starts[next]
		}
		for ; line < end; line++ {
			lines[line] = true
		}
	}
	return lines
}

// isControllersFlag is true of the words that raysim reads as a controller's settings, and so shows in its reports.
func isControllersFlag(word string) bool {
	flag, _, _ := strings.Cut(word, "=")
	name, isFlag := strings.CutPrefix(flag, "--")
	return isFlag && !strings.Contains(word, " ") &&
		(name == "feature-gates" || slices.ContainsFunc(programs, func(p program) bool { return p.settings[name] != "" }))
}
