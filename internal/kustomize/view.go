package kustomize

import (
	"io/fs"
	"path/filepath"

	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/raysim/raysim/internal/input"
)

// view is the files that were read for a build, by the absolute paths that kustomize works with.
type view struct {
	Files
	workDir input.WorkDir
	texts   map[string][]byte
	// folders are without links, by the paths that lead to them.
	folders map[string]string
	// ownSchema means that a kustomization replaces kustomize's schema, which would outlast the build.
	ownSchema bool
}

func newView(files Files) (*view, error) {
	workDir, err := input.FindWorkDir()
	if err != nil {
		return nil, err
	}
	return &view{Files: files, workDir: workDir, texts: map[string][]byte{}, folders: map[string]string{}}, nil
}

// take reads a file once, so that what is built is what was checked.
func (v *view) take(path string, read func(string) ([]byte, error)) ([]byte, error) {
	if text, known := v.texts[v.workDir.Abs(path)]; known {
		return text, nil
	}
	text, err := read(path)
	if err == nil {
		v.texts[v.workDir.Abs(path)], v.texts[v.workDir.Abs(v.Resolve(path))] = text, text
	}
	return text, err
}

// fileSystem shows a view to kustomize. For all but reading it is an empty one in memory.
type fileSystem struct {
	filesys.FileSystem
	texts   map[string][]byte
	folders map[string]string
}

func (f fileSystem) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if dir, ok := f.folders[filepath.Clean(path)]; ok {
		return filesys.ConfirmedDir(dir), "", nil
	}
	return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
}

func (f fileSystem) ReadFile(path string) ([]byte, error) {
	if text, ok := f.texts[path]; ok {
		return text, nil
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
}
