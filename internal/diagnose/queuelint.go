package diagnose

import (
	"slices"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// QueueLint holds manifests against Kueue's rules and each other, refused ones too.
type QueueLint struct {
	check *rules.QueueCheck
	// objects holds each manifest's object in the state, unless a later manifest has replaced it.
	objects map[*spec.Manifest]view.Object
	whole   bool
}

// NewQueueLint prepares the check. Whole means that the manifests are all there is; otherwise
// an object is missing only if others of its kind are given, since people lint one file at a time.
func NewQueueLint(manifests spec.Manifests, env *spec.Environment, whole bool) *QueueLint {
	state, l := &view.State{}, &QueueLint{objects: map[*spec.Manifest]view.Object{}, whole: whole}
	for _, m := range slices.Backward(manifests) {
		if m.Object == nil || m.Key.Name != "" && state.Find(m.Object.Kind(), m.Key) != nil || len(m.API.GetOwnerReferences()) > 0 {
			continue
		}
		obj := view.Copy(m.Object)
		if l.objects[m] = obj; m.Key.Name == "" {
			obj.Metadata().Name = m.GenerateName + "*"
		} else {
			state.Add(obj)
		}
	}
	l.check = rules.NewQueueCheck(state, env.Kueue.Queueing())
	return l
}

// Findings lists what is wrong with one of the manifests.
func (l *QueueLint) Findings(m *spec.Manifest) []metrics.Finding {
	var findings []metrics.Finding
	for _, fault := range l.check.Faults(l.objects[m]) {
		if fault.Missing != "" && !l.whole && !l.has(fault.Missing) {
			continue
		}
		at, severity := m.PositionOf(fault.Path), metrics.Warning
		if fault.Fatal {
			severity = metrics.Error
		}
		findings = append(findings, metrics.Finding{
			Severity: severity, Rule: fault.Rule, Object: m.String(), Message: fault.Message, Quote: fault.Quote, Mend: fault.Mend, File: at.File, Line: at.Line,
		})
	}
	return findings
}

func (l *QueueLint) has(kind view.Kind) bool {
	for range l.check.State.OfKind(kind) {
		return true
	}
	return false
}

// BehindRefusals warns of the faults of refused ClusterQueues that a trial cannot show, as the queue never comes to exist.
func BehindRefusals(manifests spec.Manifests, env *spec.Environment) []metrics.Finding {
	var lint *QueueLint
	var findings []metrics.Finding
	for _, m := range manifests {
		if _, isQueue := m.Object.(*view.ClusterQueue); !isQueue || m.Refusal() == "" {
			continue
		}
		if lint == nil {
			lint = NewQueueLint(manifests, env, true)
		}
		for _, finding := range lint.Findings(m) {
			finding.Severity = metrics.Warning
			findings = append(findings, finding)
		}
	}
	return findings
}
