package input

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/raysim/raysim/internal/secret"
)

// MaxBytes is the size of the largest input.
const MaxBytes = 256 << 20

// Stdin is the path that stands for standard input.
const Stdin = "-"

// ErrInterrupted ends the wait for a pipe or a terminal.
var ErrInterrupted = errors.New("interrupted while waiting for input")

// Source is where paths lead. The zero Source is the machine's own files.
type Source struct {
	// FS, if set, takes the place of the machine's files.
	FS fs.FS
	// Disk, if set, has other content at the machine's own paths.
	Disk  Disk
	Stdin io.Reader
	// Interrupt, once it is closed, ends the wait for a pipe or a terminal.
	Interrupt <-chan struct{}
	// Guard, if set, may refuse any of the machine's files before it is read.
	Guard func(path string) error
	// Note, if set, is told of what is passed over.
	Note func(*Error)
	// Secrets, if set, is given the secrets that readers find.
	Secrets *secret.Set

	replaced map[string][]byte
	piped    *sync.Map
}

// Read returns a file's text as UTF-8, without a byte order mark.
func (s Source) Read(path string) ([]byte, error) {
	raw, err := s.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(raw, []byte("\x1f\x8b")) {
		return nil, Position{File: Name(path)}.Errorf("the file is compressed with gzip").WithMend("unpack it with gunzip")
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	return text, err
}

// ReadBytes returns a file as it is.
func (s Source) ReadBytes(path string) ([]byte, error) {
	if content, replaced := s.replaced[filepath.Clean(path)]; replaced {
		return content, nil
	}
	err := s.Reserve(path)
	if err != nil {
		return nil, err
	}
	if path == Stdin {
		return s.readPipe(path)
	}
	info, err := s.disk().Stat(path)
	switch {
	case err != nil:
		return nil, s.unreadable(path, err)
	case info.Size() > MaxBytes:
		return nil, tooLarge(path)
	case !info.Mode().IsRegular():
		return s.readPipe(path)
	}
	return s.readAll(path)
}

// Reserve says that files are inputs, which no output may replace.
func (s Source) Reserve(paths ...string) error {
	for _, path := range paths {
		if s.Secrets != nil {
			s.Secrets.AddOpen(path)
		}
		if s.Guard == nil || s.FS != nil {
			continue
		}
		err := s.Guard(path)
		if err != nil {
			return err
		}
	}
	return nil
}

// await reads what may never end. Such a read cannot be called off, so it is left behind.
func (s Source) await(path string) ([]byte, error) {
	var (
		raw []byte
		err error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		raw, err = s.readAll(path)
	}()
	select {
	case <-done:
	case <-s.Interrupt:
	}
	select {
	case <-s.Interrupt:
		// Ctrl-C ends the writer too, so even input that has ended may be cut short.
		return nil, ErrInterrupted
	default:
		return raw, err
	}
}

func (s Source) readAll(path string) ([]byte, error) {
	from := s.Stdin
	if path != Stdin {
		file, err := s.disk().Open(path)
		if err != nil {
			return nil, s.unreadable(path, err)
		}
		defer file.Close()
		from = file
	}
	if from == nil {
		return nil, Position{File: Name(path)}.Errorf("there is no standard input here").WithMend("name a file")
	}
	raw, err := io.ReadAll(io.LimitReader(from, MaxBytes+1))
	if err != nil {
		return nil, s.unreadable(path, err)
	}
	if len(raw) > MaxBytes {
		return nil, tooLarge(path)
	}
	return raw, nil
}

func tooLarge(path string) error {
	return Position{File: Name(path)}.Errorf("the file is over the limit of %d MiB for one input", MaxBytes>>20).WithMend("split it")
}

// Name is how messages refer to path.
func Name(path string) string {
	if path == Stdin {
		return "(standard input)"
	}
	return path
}

func (s Source) unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	problem := Position{File: Name(path)}.Errorf("%v", err)
	if !errors.Is(err, fs.ErrNotExist) {
		return problem
	}
	siblings, _ := s.disk().ReadDir(filepath.Dir(path))
	names := make([]string, len(siblings))
	for i, sibling := range siblings {
		names[i] = sibling.Name()
	}
	if nearest := Nearest(filepath.Base(path), names); nearest != "" {
		return problem.WithMend("did you mean %q?", filepath.Join(filepath.Dir(path), nearest))
	}
	return problem.WithMend("check the path")
}
