package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/raysim/raysim/internal/output"
)

// entry is all that is known of one seed.
type entry struct {
	recording `yaml:",inline"`
	// Gap is nil if the simulator agrees.
	Gap *gap `yaml:",omitempty"`
	// Restless counts the steps that were dropped since the simulator did not come to rest, and Races those with several outcomes.
	Restless, Races int
	Codes           []string `yaml:",flow"`
	// Noise means that a second play agreed. Otherwise Shrunk is the smallest scenario that disagreed, which outlasts the mend.
	Noise  bool       `yaml:",omitempty"`
	Shrunk *recording `yaml:",omitempty"`
}

// journal is a folder with a file for each seed.
type journal string

func (j journal) path(seed uint64) string { return filepath.Join(string(j), fmt.Sprint(seed, ".yaml")) }

// read is nil for a seed that has not been played.
func (j journal) read(seed uint64) (*entry, error) {
	text, err := os.ReadFile(j.path(seed))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	e := &entry{}
	err = cmp.Or(err, yaml.Unmarshal(text, e))
	if err == nil && len(e.Steps) == 0 {
		err = errors.New("it has no steps")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; remove it to play that seed again", j.path(seed), err)
	}
	return e, nil
}

func (j journal) all(seeds seeds) (entries []*entry, err error) {
	for i := 0; i < len(seeds) && err == nil; i++ {
		var e *entry
		e, err = j.read(seeds[i])
		if e != nil {
			entries = append(entries, e)
		}
	}
	return entries, err
}

func (j journal) write(e *entry) error { return writeYAML(j.path(e.Seed), e) }

func writeYAML[T any](path string, documents ...T) error {
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err != nil {
		return err
	}
	return output.WriteYAML(path, documents...)
}
