package input

import (
	"os"
	"path/filepath"
)

// WorkDir is the working directory, without links.
type WorkDir string

// FindWorkDir fails if the directory is gone.
func FindWorkDir() (WorkDir, error) {
	dir, err := os.Getwd()
	return WorkDir(Source{}.Resolve(dir)), err
}

// Abs is filepath.Abs from this directory.
func (dir WorkDir) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(string(dir), path)
}
