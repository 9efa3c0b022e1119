package input

import (
	"bytes"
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

// Remembering returns a source in which standard input and pipes can be read again.
func (s Source) Remembering() Source {
	if s.piped == nil {
		s.piped = &sync.Map{}
	}
	return s
}

func (s Source) readPipe(path string) ([]byte, error) {
	if s.piped == nil {
		return s.await(path)
	}
	read, _ := s.piped.LoadOrStore(path, sync.OnceValues(func() ([]byte, error) { return s.await(path) }))
	raw, err := read.(func() ([]byte, error))()
	return bytes.Clone(raw), err
}

// OnDisk reports whether path is one of the machine's files, that a later command could read too.
func (s Source) OnDisk(path string) bool {
	info, err := s.disk().Stat(path)
	return s.FS == nil && err == nil && info.Mode().IsRegular()
}
