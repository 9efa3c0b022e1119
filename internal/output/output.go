// Package output writes files whole or not at all.
package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/raysim/raysim/internal/input"
)

// WriteFile replaces path with what render writes. If anything fails, the old file stays.
func WriteFile(path string, render func(io.Writer) error) error {
	var content bytes.Buffer
	if err := render(&content); err != nil {
		return err
	}
	write := func() error {
		return renameio.WriteFile(path, content.Bytes(), 0o644, renameio.WithTempDir(filepath.Dir(path)))
	}
	// A rename would replace a link, a pipe or a device such as /dev/stdout rather than write to it.
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		write = func() error { return os.WriteFile(path, content.Bytes(), 0o644) }
	}
	err := write()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return input.Position{File: path}.Errorf("cannot write the file: %v", pathErr.Err)
	}
	return err
}

// JSON writes value as every command does: indented, and with < and > left readable.
func JSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
