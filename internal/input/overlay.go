package input

import (
	"bytes"
	"io"
	"maps"
	"path/filepath"
	"sync"
)

// With returns a source in which a file reads as content. That is how an edit is tried without being made.
func (s Source) With(path string, content []byte) Source {
	s.replaced = maps.Collect(maps.All(s.replaced))
	s.replaced[filepath.Clean(path)] = content
	return s
}

// Remembering returns a source in which standard input and pipes can be read again. They are then held whole.
func (s Source) Remembering() Source {
	if s.piped == nil {
		s.piped = &sync.Map{}
	}
	return s
}

func consumePipe[T any](s Source, path string, limit int64, read func(io.Reader) (T, error)) (none T, _ error) {
	if s.piped == nil {
		return await(s, path, limit, read)
	}
	remembered, _ := s.piped.LoadOrStore(path, sync.OnceValues(func() ([]byte, error) { return await(s, path, MaxBytes, io.ReadAll) }))
	raw, err := remembered.(func() ([]byte, error))()
	if err != nil {
		return none, err
	}
	return read(bytes.NewReader(raw))
}

// OnDisk reports whether path is one of the machine's files, that a later command could read too.
func (s Source) OnDisk(path string) bool {
	info, err := s.disk().Stat(path)
	return s.FS == nil && err == nil && info.Mode().IsRegular()
}
