package checktest

import (
	"os"
	"strings"
	"testing"
)

// WantTable wants these rows in the table that has this header, on a page of the docs. With update, it makes it so.
func WantTable(t *testing.T, path, header, rows string, update bool) {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), header)
	for strings.HasPrefix(rest, "|") {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	WantPage(t, path, before+header+rows+rest, update)
}

// WantPage wants a page of the docs to have this text. With update, it makes it so.
func WantPage(t *testing.T, path, want string, update bool) {
	t.Helper()
	page, err := os.ReadFile(path)
	if update {
		err = os.WriteFile(path, []byte(want), 0o644)
	} else if string(page) != want {
		t.Errorf("%s is out of date: run this test with -update", path)
	}
	if err != nil {
		t.Fatal(err)
	}
}
