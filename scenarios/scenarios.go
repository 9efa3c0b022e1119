// Package scenarios embeds the ready-made scenarios with their manifests and measurements.
package scenarios

import (
	"embed"
	"io/fs"
	"strings"
)

// Dir is the folder that FS holds the files in.
const Dir = "scenarios"

//go:embed *.yaml manifests measurements
var files embed.FS

// FS holds the files under the paths that they have in a clone, such as "scenarios/scale-down.yaml".
func FS() fs.FS { return inDir{} }

type inDir struct{}

func (inDir) Open(name string) (fs.File, error) {
	if name == Dir {
		return files.Open(".")
	}
	if rest, within := strings.CutPrefix(name, Dir+"/"); within {
		return files.Open(rest)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}
