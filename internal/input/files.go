package input

import (
	"bufio"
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

// The sizes of the largest input that is held whole, and of the largest that is read as it comes.
const (
	MaxBytes    = 256 << 20
	MaxStreamed = 4 << 30
)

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
	return consume(s, path, MaxBytes, asText(path, io.ReadAll))
}

// ReadBytes returns a file as it is.
func (s Source) ReadBytes(path string) ([]byte, error) { return consume(s, path, MaxBytes, io.ReadAll) }

// Stream is Read for a reader that takes the text as it comes. An interrupt leaves that behind, so it may change nothing else.
func Stream[T any](s Source, path string, read func(io.Reader) (T, error)) (T, error) {
	return consume(s, path, MaxStreamed, asText(path, read))
}

func asText[T any](path string, read func(io.Reader) (T, error)) func(io.Reader) (T, error) {
	return func(from io.Reader) (none T, _ error) {
		raw := bufio.NewReaderSize(from, 32<<10)
		magic, _ := raw.Peek(2) // The next read fails in the same way.
		if string(magic) == "\x1f\x8b" {
			return none, Position{File: Name(path)}.Errorf("the file is compressed with gzip").WithMend("unpack it with gunzip")
		}
		return read(transform.NewReader(raw, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	}
}

func consume[T any](s Source, path string, limit int64, read func(io.Reader) (T, error)) (none T, _ error) {
	if content, replaced := s.replaced[filepath.Clean(path)]; replaced {
		return read(bytes.NewReader(content))
	}
	err := s.Reserve(path)
	if err != nil {
		return none, err
	}
	if path == Stdin {
		return consumePipe(s, path, limit, read)
	}
	info, err := s.disk().Stat(path)
	switch {
	case err != nil:
		return none, s.unreadable(path, err)
	case info.Size() > limit:
		return none, tooLarge(path, limit)
	case !info.Mode().IsRegular():
		return consumePipe(s, path, limit, read)
	}
	return consumeFile(s, path, limit, read)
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
func await[T any](s Source, path string, limit int64, read func(io.Reader) (T, error)) (none T, _ error) {
	var (
		result T
		err    error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = consumeFile(s, path, limit, read)
	}()
	select {
	case <-done:
	case <-s.Interrupt:
	}
	select {
	case <-s.Interrupt:
		// Ctrl-C ends the writer too, so even input that has ended may be cut short.
		return none, ErrInterrupted
	default:
		return result, err
	}
}

func consumeFile[T any](s Source, path string, limit int64, read func(io.Reader) (T, error)) (none T, _ error) {
	from := s.Stdin
	if path != Stdin {
		file, err := s.disk().Open(path)
		if err != nil {
			return none, s.unreadable(path, err)
		}
		defer file.Close()
		from = file
	}
	if from == nil {
		return none, Position{File: Name(path)}.Errorf("there is no standard input here").WithMend("name a file")
	}
	return read(&bounded{source: s, path: path, from: from, limit: limit})
}

// bounded reports a failure to read, or a size past the limit, as bad input. It gives the same error again when asked again.
type bounded struct {
	source      Source
	path        string
	from        io.Reader
	read, limit int64
	err         error
}

func (b *bounded) Read(into []byte) (size int, _ error) {
	if b.err != nil {
		return 0, b.err
	}
	size, b.err = b.from.Read(into)
	b.read += int64(size)
	if b.read > b.limit {
		b.err = tooLarge(b.path, b.limit)
	} else if b.err != nil && !errors.Is(b.err, io.EOF) {
		b.err = b.source.unreadable(b.path, b.err)
	}
	return size, b.err
}

func tooLarge(path string, limit int64) error {
	at := Position{File: Name(path)}
	if limit == MaxStreamed {
		return at.Errorf("the file is over the limit of %d GiB for one dump", limit>>30).WithMend("dump fewer kinds, or fewer namespaces")
	}
	return at.Errorf("the file is over the limit of %d MiB for one input", limit>>20).WithMend("split it")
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
