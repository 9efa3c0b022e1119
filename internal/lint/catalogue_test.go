package lint_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/raysim/raysim/internal/check/checktest"
	"github.com/raysim/raysim/internal/model/all"
)

var update = flag.Bool("update", false, "rewrite the table of rules in the docs")

func TestTheDocsListEveryRule(t *testing.T) {
	const path, header = "../../docs/lint.md", "| Rule | Severity | What it finds |\n|---|---|---|\n"
	rows := ""
	for _, rule := range all.Lint.Rules() {
		rows += fmt.Sprintf("| `%s` | %s | %s%s |\n", rule.Name, rule.Severity, rule.Summary, map[bool]string{true: " (advice)"}[rule.Advice])
	}
	checktest.WantTable(t, path, header, rows, *update)
}
