package workloads

import (
	"fmt"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeBackoff  = codes.New("job-backoff", diagnose.Passes, "A Job waits before it replaces a pod that failed.")
	codeLastLoss = codes.New("last-failure", diagnose.Preceded, "The last pod of a Job that gave up.")
)

const (
	surplus  diagnose.Deleted = "its owner had more pods than it wanted"
	jobEnded diagnose.Deleted = "its Job had ended"
	expired  diagnose.Deleted = "its ttlSecondsAfterFinished had passed"
)

// backingOff is the wait of a Job whose pods have failed.
type backingOff struct {
	failures int
	until    time.Duration
}

func (r backingOff) String() string {
	return fmt.Sprintf("after %s in a row", diagnose.Counted(r.failures, "failure"))
}

func (r backingOff) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeBackoff, "%s, the Job makes its next pod only in %s", r, diagnose.Duration(max(0, r.until-q.State.Now)))
}

// gaveUp is the End of a Job that has had too many failures, of which the last is its Because.
type gaveUp struct{ failures int }

func (r gaveUp) String() string { return "it lost " + diagnose.Counted(r.failures, "pod") }

func (r gaveUp) Tell(q *diagnose.Inquiry, _ view.Object) { q.Add(codeLastLoss, "%s", r) }

func moreTries(_ fix.Scene, m *spec.Manifest) []fix.Change {
	job, isJob := m.Object.(*view.Job)
	if !isJob {
		return nil
	}
	return fix.Number(m, "spec.backoffLimit", "raise backoffLimit of "+m.String(), fix.Above(job.Spec.BackoffLimit), fix.Slight)
}
