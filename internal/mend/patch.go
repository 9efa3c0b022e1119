package mend

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"al.essio.dev/pkg/shellescape"
	"github.com/aymanbagabas/go-udiff"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/spec"
)

// patch is the diff from the user's own files. The folder is "" unless some of them lie outside the working directory.
// An error says why no patch can make the edit.
func (d draft) patch(own draft) (patch, folder string, err error) {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(d.set)) {
		if d.set[name] != own.set[name] {
			flags = append(flags, "--set "+shellescape.Quote(name+"="+d.set[name]))
		}
	}
	if len(flags) > 0 {
		return "", "", fmt.Errorf("the command line gives that value: run with %s", strings.Join(flags, " "))
	}
	paths := slices.Sorted(maps.Keys(d.texts))
	names, folder, err := namesOf(own.source, paths)
	for i := 0; i < len(paths) && err == nil; i++ {
		var one string
		one, err = diff(own.source, paths[i], names[i], d.texts[paths[i]])
		patch += one
	}
	return patch, folder, err
}

// namesOf gives the paths without links, which git does not follow, and from a folder that holds them all.
func namesOf(source input.Source, paths []string) (names []string, folder string, err error) {
	if source.FS != nil {
		return paths, "", nil
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, "", err
	}
	var whole []string
	for _, path := range paths {
		if path == input.Stdin || !source.OnDisk(path) {
			return nil, "", fmt.Errorf("%s is no file: save it as one", input.Name(path))
		}
		if !filepath.IsAbs(path) {
			path = here + string(filepath.Separator) + path
		}
		whole = append(whole, source.Resolve(path))
	}
	names, within := relativeTo(source.Resolve(here), whole)
	for above := whole[0]; !within && above != filepath.Dir(above); above = filepath.Dir(above) {
		folder = filepath.Dir(above)
		names, within = relativeTo(folder, whole)
	}
	return names, folder, nil
}

func relativeTo(folder string, paths []string) (names []string, within bool) {
	within = true
	for _, path := range paths {
		name, err := filepath.Rel(folder, path)
		names, within = append(names, name), within && err == nil && filepath.IsLocal(name)
	}
	return names, within
}

func label(side, name string) string {
	label := side + "/" + filepath.ToSlash(name)
	if quoted := strconv.Quote(label); quoted != `"`+label+`"` {
		return quoted
	}
	return label
}

// diff has as much context as shows no secret. Git needs a line of it after a change, and none before.
func diff(source input.Source, path, name, edited string) (string, error) {
	raw, err := source.ReadBytes(path)
	if err != nil {
		return "", err
	}
	if !utf8.Valid(raw) {
		return "", fmt.Errorf("%s is not in UTF-8: save it so", path)
	}
	secrets, hidden := cmp.Or(source.Secrets, &secret.Set{}), spec.SecretLines(source, path)
	shown := 0
	for _, context := range []int{3, 2, 1} {
		unified, err := udiff.ToUnifiedDiff(label("a", name), label("b", name), string(raw), udiff.Lines(string(raw), edited), context)
		if err != nil {
			return "", err
		}
		shown = 0
		for _, hunk := range unified.Hunks {
			shown = cmp.Or(shown, trim(hunk, func(line int, text string) bool { return hidden[line] || secrets.Hide(text) != text }))
		}
		if patch := unified.String(); shown == 0 && secrets.Hide(patch) == patch {
			return patch, nil
		}
	}
	return "", fmt.Errorf("one would show what may be a secret at %s: make the edit by hand", input.Position{File: path, Line: shown})
}

// trim drops the context up to a secret before a change. It returns the line of one that is left, or 0.
func trim(hunk *udiff.Hunk, isSecret func(line int, text string) bool) int {
	line, changed := hunk.FromLine, false
	for i, own := range hunk.Lines {
		changed = changed || own.Kind != udiff.Equal
		switch {
		case own.Kind == udiff.Insert && isSecret(0, own.Content), changed && own.Kind != udiff.Insert && isSecret(line, own.Content):
			return line
		case !changed && isSecret(line, own.Content):
			hunk.FromLine, hunk.ToLine, hunk.Lines = hunk.FromLine+i+1, hunk.ToLine+i+1, hunk.Lines[i+1:]
			return trim(hunk, isSecret)
		case own.Kind != udiff.Insert:
			line++
		}
	}
	return 0
}
