package saved

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
)

// fixture is a result as the first release wrote it. It must always open, so never write it anew.
func fixture(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/result-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func merged(text string) (*metrics.Result, error) {
	shards, err := Read(input.Source{Stdin: strings.NewReader(text)}, input.Stdin)
	if err != nil {
		return nil, err
	}
	return Merge(shards)
}

func TestTheFirstFormatOpens(t *testing.T) {
	text := fixture(t)
	for name, form := range map[string]string{
		"as it is":         text,
		"from Windows":     "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"twice":            text + text,
		"with a new field": strings.Replace(text, "{", `{"addedLater": 1,`, 1),
	} {
		r, err := merged(form)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if r.Trials != metrics.NewTrials(2, 2) || r.Verdict.Status != metrics.Fails || len(r.Causes) != 1 ||
			!strings.Contains(r.Causes[0].Cause, "holds its reservation") {
			t.Errorf("%s: got %+v, %+v, %+v", name, r.Trials, r.Verdict, r.Causes)
		}
		if len(r.Figures) == 0 || len(r.Details) != 1 || r.Details[0].Spans[0].Role != metrics.RoleJob || len(r.Details[0].Series) == 0 {
			t.Errorf("%s: lost figures or details: %+v, %+v", name, r.Figures, r.Details)
		}
	}
}

func TestBadResults(t *testing.T) {
	text := fixture(t)
	for want, bad := range map[string]string{
		"empty or cut off":            text[:len(text)/2],
		":2: this is not JSON":        "\nFAILS  2 of 2",
		"not a result of `raysim run": `{"kind": "List"}`,
		`the format is "raysim/v2"`:   strings.Replace(text, "raysim/v1", "raysim/v2", 1),
		"total cannot be a string":    strings.Replace(text, `"total":2`, `"total":"2"`, 1),
		"do not add up":               strings.Replace(text, `"total":2`, `"total":3`, 1),
		"a result of another input":   text + strings.Replace(text, "sha256:", "sha256:0", 1),
	} {
		_, err := merged(bad)
		if _, ok := errors.AsType[*input.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	text := fixture(f)
	f.Add(text)
	f.Add(strings.ReplaceAll(text, `"values":[0`, `"values":[-1e308`))
	f.Add(strings.ReplaceAll(text, `"values":[0`, `"values":[1e308`))
	f.Add(strings.ReplaceAll(text, `"chain":`, `"other":`))
	f.Fuzz(func(t *testing.T, text string) {
		result, err := merged(text)
		if err != nil {
			if _, ok := errors.AsType[*input.Error](err); !ok {
				t.Fatalf("got %v, want bad input", err)
			}
			return
		}
		for _, format := range []reports.Format{reports.FormatHTML, reports.FormatMarkdown, reports.FormatJUnit, reports.FormatPrometheus} {
			if err := reports.Write(io.Discard, format, result); err != nil {
				t.Errorf("%s: %v", format, err)
			}
		}
	})
}
