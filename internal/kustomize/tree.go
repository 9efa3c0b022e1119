// Package kustomize builds a kustomization as kubectl does, but from local files only.
//
// Kustomize has no switch that keeps it from fetching a URL or running git. So every reference is followed here first,
// and the build sees only the files that were read on the way.
package kustomize

import (
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/raysim/raysim/internal/input"
)

// Files is where a kustomization's files come from.
type Files struct {
	input.Source
	// YAML returns the text of a file that holds objects or patches, once that is known to be sound.
	YAML func(path string) ([]byte, error)
}

// Tree is a kustomization with all that it refers to.
type Tree struct {
	// File is the kustomization's own.
	File      string
	Component bool
	// Patches are its files of those.
	Patches []string

	// resources are files, and parts are bases and components.
	resources     []string
	parts         []*Tree
	text          []byte
	kustomization types.Kustomization
	view          *view
}

// IsFile reports whether a path has one of the names of a kustomization's file.
func IsFile(path string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(path))
}

// FileIn returns a folder's kustomization file, or "".
func FileIn(source input.Source, dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if source.Exists(filepath.Join(dir, name)) {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// Open reads the kustomization in a folder, and all that it refers to.
func Open(files Files, dir string) (*Tree, error) {
	v, err := newView(files)
	if err != nil {
		return nil, err
	}
	return v.open(dir, nil)
}

// Uses reports whether a file is read for the build.
func (t *Tree) Uses(path string) bool {
	_, used := t.view.texts[t.view.workDir.Abs(t.view.Resolve(path))]
	return used
}

// Shaping lists the kustomizations that may change the objects of a file, in the order in which they do.
func (t *Tree) Shaping(origin string) []*Tree {
	var bases, components []*Tree
	for _, part := range t.parts {
		if part.Component {
			components = append(components, part.Shaping(origin)...)
		} else {
			bases = append(bases, part.Shaping(origin)...)
		}
	}
	holds := slices.ContainsFunc(t.resources, func(file string) bool { return t.view.Resolve(file) == origin })
	if !holds && !t.Component && len(bases) == 0 {
		return nil
	}
	return slices.Concat(bases, components, []*Tree{t})
}

// in returns the kustomization of a folder, from among t and its parts, or nil.
func (t *Tree) in(absoluteDir string) *Tree {
	for _, part := range t.parts {
		if found := part.in(absoluteDir); found != nil {
			return found
		}
	}
	if t.view.workDir.Abs(filepath.Dir(t.File)) == absoluteDir {
		return t
	}
	return nil
}

// PatchedBy returns the kustomization in the file's own folder or the one above that takes it as a patch, or "".
func PatchedBy(source input.Source, path string) string {
	for _, dir := range []string{filepath.Dir(path), filepath.Join(path, "..", "..")} {
		file := FileIn(source, dir)
		if file == "" {
			continue
		}
		// What is wrong with that kustomization is no matter here.
		var k types.Kustomization
		text, _ := source.Read(file)
		_ = k.Unmarshal(text)
		if slices.ContainsFunc(patchesOf(&k), func(patch string) bool { return filepath.Join(dir, patch) == filepath.Clean(path) }) {
			return file
		}
	}
	return ""
}

func (v *view) open(written string, within []string) (*Tree, error) {
	dir := v.Resolve(written)
	v.folders[v.workDir.Abs(written)], v.folders[v.workDir.Abs(dir)] = v.workDir.Abs(dir), v.workDir.Abs(dir)
	t := &Tree{File: FileIn(v.Source, dir), view: v}
	switch {
	case t.File == "":
		return nil, input.Position{File: dir}.Errorf("the folder has no kustomization.yaml").WithMend("add one, or list its files")
	case slices.Contains(within, v.workDir.Abs(dir)):
		return nil, input.Position{File: dir}.Errorf("the kustomization includes itself").WithMend("remove one reference of the cycle")
	}
	// Kustomize refuses a folder with two, if it sees them.
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if other := filepath.Join(dir, name); other != t.File && v.Exists(other) {
			return nil, input.Position{File: other}.Errorf("the folder has %s too", filepath.Base(t.File)).WithMend("keep one")
		}
	}
	var err error
	t.text, err = v.take(t.File, v.YAML)
	if err != nil {
		return nil, err
	}
	err = t.kustomization.Unmarshal(t.text)
	if err != nil {
		return nil, t.failure(err)
	}
	t.kustomization.FixKustomization()
	v.ownSchema = v.ownSchema || len(t.kustomization.OpenAPI) > 0
	t.Component = t.kustomization.Kind == types.ComponentKind
	return t, t.follow(append(within, v.workDir.Abs(dir)))
}
