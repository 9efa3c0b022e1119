package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "report")
	write := func(text string, outcome error) error {
		return WriteFile(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, outcome)
		})
	}
	if write("whole", nil) != nil || write("ha", io.ErrShortWrite) == nil {
		t.Fatal("the outcome of a write is not passed on")
	}
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); string(text) != "whole" || len(entries) != 1 {
		t.Errorf("the file holds %q, among %v", text, entries)
	}
}

func TestParametersStayTextInACommand(t *testing.T) {
	const want = `raysim run 'my dir/s.yaml' --set a=1 --set 'b=$(rm x); "y"'`
	if got := RunCommand("my dir/s.yaml", map[string]string{"b": `$(rm x); "y"`, "a": "1"}); got != want {
		t.Errorf("got %s", got)
	}
}
