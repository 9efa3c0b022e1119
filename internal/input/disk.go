package input

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Disk answers as the packages os and filepath do. Unlike an fs.FS, it takes paths that are absolute or lead upwards.
type Disk interface {
	Open(path string) (io.ReadCloser, error)
	Stat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	EvalSymlinks(path string) (string, error)
}

func (s Source) disk() Disk {
	switch {
	case s.FS != nil:
		return mounted{s.FS}
	case s.Disk != nil:
		return s.Disk
	}
	return machine{}
}

type machine struct{}

func (machine) Open(path string) (io.ReadCloser, error)    { return os.Open(path) }
func (machine) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (machine) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (machine) EvalSymlinks(path string) (string, error)   { return filepath.EvalSymlinks(path) }

type mounted struct{ files fs.FS }

func (m mounted) Open(path string) (io.ReadCloser, error)    { return m.files.Open(path) }
func (m mounted) Stat(path string) (fs.FileInfo, error)      { return fs.Stat(m.files, path) }
func (m mounted) ReadDir(path string) ([]fs.DirEntry, error) { return fs.ReadDir(m.files, path) }
func (mounted) EvalSymlinks(path string) (string, error)     { return filepath.Clean(path), nil }
