package starter

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/scenarios"
)

// Example is a scenario that comes with raysim.
type Example struct {
	Name string `json:"name"`
	// Path is what `raysim run` takes: the embedded copy's, or after Copy, the file's.
	Path string `json:"path"`
	// Summary is the first sentence of the comment at its top.
	Summary string `json:"summary"`

	text string
}

// Shipped returns the scenarios with these names or paths, or all of them if none is given.
func Shipped(names []string) ([]Example, error) {
	paths, err := fs.Glob(scenarios.FS(), scenarios.Dir+"/*.yaml")
	if err != nil {
		return nil, err
	}
	var known []string
	for _, file := range paths {
		known = append(known, nameOf(file))
	}
	slices.Sort(known)
	if len(names) == 0 {
		names = known
	}
	examples := make([]Example, len(names))
	for i, given := range names {
		name := nameOf(given)
		file := path.Join(scenarios.Dir, name+".yaml")
		text, err := fs.ReadFile(scenarios.FS(), file)
		if err != nil {
			return nil, input.Errorf("raysim comes with no scenario %q", given).WithChoices(name, known)
		}
		examples[i] = Example{name, file, summaryOf(string(text)), string(text)}
	}
	return examples, nil
}

func nameOf(file string) string { return strings.TrimSuffix(path.Base(file), ".yaml") }

var (
	topComment    = regexp.MustCompile(`^(?:#.*\n)*`)
	firstSentence = regexp.MustCompile(`^.*?[.?](?: |$)`)
	usedFile      = regexp.MustCompile(`(?:manifests|measurements)/(?:[\w./-]|\$\{[\w-]+\})+`)
	parameter     = regexp.MustCompile(`\$\{[\w-]+\}`)
)

func summaryOf(text string) string {
	comment := strings.Join(strings.Fields(strings.ReplaceAll("\n"+topComment.FindString(text), "\n#", " ")), " ")
	return strings.TrimSpace(firstSentence.FindString(comment))
}

// Copy writes the examples and the files that they use into dir, and points their paths there.
// If a file there differs from what would replace it, nothing is written.
func Copy(examples []Example, dir string) error {
	files := map[string][]byte{}
	target := func(shipped string) string { return filepath.Join(dir, strings.TrimPrefix(shipped, scenarios.Dir)) }
	for i, example := range examples {
		used, err := example.files()
		if err != nil {
			return err
		}
		for _, file := range used {
			files[target(file)], err = fs.ReadFile(scenarios.FS(), file)
			if err != nil {
				return err
			}
		}
		examples[i].Path = target(example.Path)
	}
	paths := slices.Sorted(maps.Keys(files))
	for _, file := range paths {
		there, err := os.ReadFile(file)
		if !errors.Is(err, fs.ErrNotExist) && !bytes.Equal(there, files[file]) {
			return input.Position{File: file}.Errorf("the file exists, and differs").WithMend("copy into another folder")
		}
	}
	for _, file := range paths {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return input.Errorf("%v", err)
		}
		if err := output.WriteFile(file, func(w io.Writer) error { _, err := w.Write(files[file]); return err }); err != nil {
			return err
		}
	}
	return nil
}

// files lists the scenario and all that it may read, whatever its parameters are set to.
func (e Example) files() ([]string, error) {
	files := []string{e.Path}
	for _, mention := range usedFile.FindAllString(e.text, -1) {
		matches, err := fs.Glob(scenarios.FS(), path.Join(scenarios.Dir, parameter.ReplaceAllString(mention, "*")))
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			below, err := input.Source{FS: scenarios.FS()}.Expand(match, ".yaml", ".yml", ".json")
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		}
	}
	return files, nil
}
