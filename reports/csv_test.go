package reports

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

func TestCSVHasARowOfPlainNumbersForEachCandidate(t *testing.T) {
	study := studyWith(hostile, metrics.KindPlan)
	rows, err := csv.NewReader(strings.NewReader(render(t, FormatCSV, study))).ReadAll()
	if err != nil || len(rows) != 1+len(study.Candidates) {
		t.Fatalf("got %q, %v", rows, err)
	}
	for header, want := range map[string]string{
		"Pool " + hostile: "2", "Chosen": "true", "Failure rate (0 to 1)": "0.01", "Wait p95 (s)": "1000", "Cause": hostile,
		"Cost, p5 (currency)": "330", "of " + hostile + ", p95 (s)": "1200", "of " + hostile + ", at most (s)": "1300",
	} {
		if i := slices.Index(rows[0], header); i < 0 || rows[3][i] != want {
			t.Errorf("no %q under %q in\n%q\n%q", want, header, rows[0], rows[3])
		}
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+A1": "'+A1", "-1+A1": "'-1+A1", "@SUM(A1)": "'@SUM(A1)", " \t=1": "' \t=1", "a;=1": "a;'=1", "a\n=1": "a\n'=1",
		"-1.5": "-1.5", "a=1": "a=1", `a,"b"`: `a,"b"`,
	} {
		study := studyWith(name, metrics.KindTuning)
		study.Candidates[0].Params[name] = name
		rows, err := csv.NewReader(strings.NewReader(render(t, FormatCSV, study))).ReadAll()
		if err != nil || rows[0][0] != want || rows[1][0] != want {
			t.Errorf("%q: got %q, %v; want %q", name, rows, err, want)
		}
	}
}
