package explain

import (
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Gathered describes a dump that is in no file of the user's.
type Gathered struct {
	// Own and Others are the names under which its parts were read. The others only take room and quota.
	Own, Others string
	// Listed are the kinds that it holds whole, though there may be none. Forbidden is what it lacks.
	Listed    []view.Kind
	Forbidden []string
}

// concerns reports whether an object is asked about. It may be called on nil.
func (g *Gathered) concerns(obj view.Object) bool {
	return g == nil || obj.Metadata().Source.File != g.Others
}

func (g *Gathered) revise(findings []metrics.Finding) []metrics.Finding {
	findings = slices.DeleteFunc(findings, func(f metrics.Finding) bool { return f.File == g.Others && f.Rule != spec.RuleNotModelled })
	for i := range findings {
		if f := &findings[i]; f.File == g.Own || f.File == g.Others {
			f.File, f.Line = "", 0
		}
	}
	if len(g.Forbidden) == 0 {
		return findings
	}
	return append(findings, metrics.Finding{
		Severity: metrics.Warning, Rule: "not-readable", Object: "the cluster",
		Message: "you may not read " + strings.Join(g.Forbidden, ", ") + ", so the answer leaves them out",
		Mend:    "ask for the right to list them",
	})
}
