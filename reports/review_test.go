package reports

import (
	"fmt"
	"testing"

	"github.com/raysim/raysim/metrics"
)

func TestManyFindingsAreGroupedAndEachIsCounted(t *testing.T) {
	var findings []metrics.Finding
	for i := range 3000 {
		findings = append(findings, metrics.Finding{Rule: "quota-held", Object: fmt.Sprint("Job ", i), Message: fmt.Sprint("queue ", i%30)})
	}
	findings = append(findings, metrics.Finding{Rule: "pod-failed", Object: "Pod last"})
	groups := groupFindings(findings)
	if len(groups) != 11 || groups[0].others != 99 || groups[9].unlike != 2000 || groups[10].Object != "Pod last" {
		t.Errorf("%d groups: the first has %d others, and the tenth %d unlike", len(groups), groups[0].others, groups[9].unlike)
	}
	if few := groupFindings(findings[:40]); len(few) != 40 {
		t.Errorf("40 findings gave %d groups", len(few))
	}
}
