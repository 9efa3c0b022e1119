package trial

import (
	"errors"
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func (p *player) applyRefused(a *spec.Apply) error {
	var writes []spec.Action
	for _, m := range a.Manifests {
		writes = append(writes, &spec.ApplyObject{Manifest: m})
	}
	return p.expectRefusal(a.Refused, writes...)
}

// expectRefusal makes each write. One at least must be refused, and each that is must be so with a message that matches.
func (p *player) expectRefusal(wanted *spec.Refused, writes ...spec.Action) error {
	symptom, met := "expected the API server to refuse the "+p.Steps[p.step].Action.Verb(), false
	if wanted.String() != "" {
		symptom += fmt.Sprintf(" with %q", wanted)
	}
	for _, write := range writes {
		err := p.hand(p.step, write)
		refusal, refused := errors.AsType[*view.Refusal](err)
		switch {
		case !refused && err != nil:
			return err
		case refused && (refusal.NotFound || !wanted.MatchString(refusal.Message)):
			reason, _, _ := strings.Cut(refusal.Message, "\n")
			return p.fail(p.step, "refused", symptom, diagnose.Chain{Links: []string{"it refused " + refusal.Object + " otherwise: " + reason}})
		case refused:
			p.recordRefusal(refusal)
			met = true
		}
	}
	if !met {
		return p.fail(p.step, "accepted", symptom+", and it was accepted", diagnose.Chain{})
	}
	return nil
}

func (p *player) recordRefusal(refusal *view.Refusal) {
	if p.record != nil {
		p.record(metrics.Event{At: p.now().Seconds(), Object: refusal.Object, Reason: "Rejected", Message: refusal.Message})
	}
}
