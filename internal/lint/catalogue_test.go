package lint_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/model/all"
)

var update = flag.Bool("update", false, "rewrite the table of rules in the docs")

func TestTheDocsListEveryRule(t *testing.T) {
	const path, header = "../../docs/lint.md", "| Rule | Severity | What it finds |\n|---|---|---|\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(string(page), header)
	want += header
	for _, rule := range all.Lint.Rules() {
		want += fmt.Sprintf("| `%s` | %s | %s%s |\n", rule.Name, rule.Severity, rule.Summary, map[bool]string{true: " (advice)"}[rule.Advice])
	}
	if *update {
		err = os.WriteFile(path, []byte(want), 0o644)
	} else if string(page) != want {
		t.Error("docs/lint.md is out of date: run `go test ./internal/lint -update`")
	}
	if err != nil {
		t.Fatal(err)
	}
}
