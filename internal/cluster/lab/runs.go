package lab

import (
	"cmp"
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/view"
)

// program is a user's code, over all of its runs.
type program struct {
	running map[*run]bool
	// completed means that a step has ended it, with that outcome, for every run to come.
	completed bool
	outcome   view.Outcome
	// saved is how much of its work its checkpoints have kept.
	saved time.Duration
	// submitted has the ids under which any head was ever given it.
	submitted map[string]bool
}

// run is one start of a program. Its outcome and finish may be read once ended is closed.
type run struct {
	started, finished time.Time
	outcome           view.Outcome
	ended             chan struct{}
}

func (s *standIn) programOf(uid types.UID) *program {
	if s.programs[uid] == nil {
		s.programs[uid] = &program{running: map[*run]bool{}, submitted: map[string]bool{}}
	}
	return s.programs[uid]
}

func (p *program) end(r *run, outcome view.Outcome) {
	if p.running[r] {
		delete(p.running, r)
		r.outcome, r.finished = cmp.Or(outcome, r.outcome), time.Now()
		close(r.ended)
	}
}

// Complete makes a Job or RayJob end: now if it runs, and otherwise as soon as it does. A run that it fails may be tried again.
func (l *Lab) Complete(job types.UID, outcome view.Outcome) {
	l.standIn.mu.Lock()
	defer l.standIn.mu.Unlock()
	p := l.standIn.programOf(job)
	p.completed, p.outcome = outcome != view.Fails || len(p.running) == 0, outcome
	for r := range p.running {
		p.end(r, outcome)
	}
}

// begin starts a run that ends once obj's runtime is up, or a step completes it. It is lost with the context. The lock is held.
func (s *standIn) begin(ctx context.Context, obj metav1.Object) *run {
	p, annotations := s.programOf(obj.GetUID()), obj.GetAnnotations()
	r := &run{started: time.Now(), outcome: convert.OutcomeOf(annotations), ended: make(chan struct{})}
	p.running[r] = true
	if p.completed {
		p.end(r, p.outcome)
		return r
	}
	resumed := p.saved
	var due <-chan time.Time
	runtime, err := input.ParseDuration(annotations[view.RuntimeAnnotation])
	if err == nil {
		due = time.After(runtime - resumed)
	}
	every, _ := input.ParseDuration(annotations[view.CheckpointAnnotation])
	go func() {
		select {
		case <-r.ended:
		case <-due:
		case <-ctx.Done():
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if ctx.Err() == nil {
			p.end(r, "")
		} else if p.running[r] && every > 0 {
			p.saved = max(p.saved, resumed+time.Since(r.started).Truncate(every))
		}
		delete(p.running, r)
	}()
	return r
}
