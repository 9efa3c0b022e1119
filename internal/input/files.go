package input

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest input.
const MaxBytes = 256 << 20

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Source is where paths lead. The zero Source is the machine's own files.
type Source struct {
	// FS, if set, takes the place of the machine's files.
	FS    fs.FS
	Stdin io.Reader
}

// Read returns a file's text as UTF-8, without a byte order mark.
func (s Source) Read(path string) ([]byte, error) {
	at := Position{File: Name(path)}
	tooLarge := at.Errorf("the file is over the limit of %d MiB for one input", MaxBytes>>20).WithMend("split it")
	from := s.Stdin
	if path != Stdin {
		file, err := s.open(path)
		if err != nil {
			return nil, s.unreadable(path, err)
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
			return nil, tooLarge
		}
		from = file
	}
	if from == nil {
		return nil, at.Errorf("there is no standard input here").WithMend("name a file")
	}
	raw, err := io.ReadAll(io.LimitReader(from, MaxBytes+1))
	if err != nil {
		return nil, s.unreadable(path, err)
	}
	if len(raw) > MaxBytes {
		return nil, tooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	return text, err
}

// Expand returns path itself or, for a folder, the files below it that have one of the extensions, in order.
func (s Source) Expand(path string, extensions ...string) ([]string, error) {
	entries, err := s.readDir(path)
	if path == Stdin || err != nil {
		return []string{path}, nil //nolint:nilerr // It is no folder, and Read says what it is instead.
	}
	files := s.below(path, entries, extensions)
	if len(files) == 0 {
		return nil, Position{File: path}.Errorf("the folder holds no %s file", strings.Join(extensions, " or "))
	}
	return files, nil
}

func (s Source) below(dir string, entries []fs.DirEntry, extensions []string) []string {
	var files []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			inner, err := s.readDir(path)
			if err != nil {
				files = append(files, path) // Read reports it.
			}
			files = append(files, s.below(path, inner, extensions)...)
		case slices.Contains(extensions, strings.ToLower(filepath.Ext(path))):
			files = append(files, path)
		}
	}
	return files
}

// Name is how messages refer to path.
func Name(path string) string {
	if path == Stdin {
		return "(standard input)"
	}
	return path
}

func (s Source) open(path string) (fs.File, error) {
	if s.FS != nil {
		return s.FS.Open(path)
	}
	return os.Open(path)
}

func (s Source) readDir(path string) ([]fs.DirEntry, error) {
	if s.FS != nil {
		return fs.ReadDir(s.FS, path)
	}
	return os.ReadDir(path)
}

func (s Source) unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	problem := Position{File: Name(path)}.Errorf("%v", err)
	if !errors.Is(err, fs.ErrNotExist) {
		return problem
	}
	siblings, _ := s.readDir(filepath.Dir(path))
	names := make([]string, len(siblings))
	for i, sibling := range siblings {
		names[i] = sibling.Name()
	}
	if nearest := Nearest(filepath.Base(path), names); nearest != "" {
		return problem.WithMend("did you mean %q?", filepath.Join(filepath.Dir(path), nearest))
	}
	return problem.WithMend("check the path")
}
