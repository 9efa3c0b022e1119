package metrics

import (
	"cmp"
	"fmt"
	"slices"
)

// Review is what `raysim lint` or `raysim explain` found in a set of manifests.
type Review struct {
	APIVersion string  `json:"apiVersion"`
	Kind       string  `json:"kind"`
	Version    string  `json:"version"`
	Verdict    Verdict `json:"verdict"`
	// Findings has errors first, and is otherwise in order of file and line.
	Findings []Finding `json:"findings"`
	// Fates says what becomes of each workload. Only `explain` gives them.
	Fates []Fate `json:"fates,omitempty"`
	Mends
}

// Fate is what becomes of one workload once things have settled.
type Fate struct {
	Object string `json:"object"`
	// State is "runs", "stuck", "rejected", "ended" or "unknown".
	State  string `json:"state"`
	Detail string `json:"detail,omitempty"`
}

// NewReview sorts and judges the findings about a number of objects.
func NewReview(version string, objects int, findings []Finding) *Review {
	order := []Severity{Error, Warning, Note}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(slices.Index(order, a.Severity)-slices.Index(order, b.Severity), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	findings = slices.Compact(findings)
	reason := fmt.Sprintf("%s in %s", errorsAndWarnings(findings, ""), counted(objects, "object"))
	verdict := Verdict{Status: statusOf(findings), Reason: reason}
	return &Review{APIVersion: APIVersion, Kind: "Review", Version: version, Verdict: verdict, Findings: orEmpty(findings)}
}

func statusOf(findings []Finding) Status {
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == Error }) {
		return Fails
	}
	return Holds
}

// errorsAndWarnings counts them in words, with a prefix such as "new ".
func errorsAndWarnings(findings []Finding, prefix string) string {
	counts := map[Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	return counted(counts[Error], prefix+"error") + " and " + counted(counts[Warning], prefix+"warning")
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
