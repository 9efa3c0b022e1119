package exports

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
)

// when is how the name of a column of moments may end.
const when = `(?:at|on|time|ts|timestamp|date|datetime)?(?:utc|unix|epoch)?`

var (
	submitRole = newRole("submit", "when a job arrived", true,
		`(?:job|time)?(?:submit|submitted|submission|arrival|arrived|queued|enqueued)`+when,
		`(?:job|time)?(?:created|creation|create)`+when,
		`eligible`, `time|timestamp|ts|at|date|datetime`)
	startRole = newRole("start", "when it started", true,
		`(?:job|time)?(?:start|started|begin|began|launch|launched)`+when, `(?:scheduled|admitted|admission)`+when)
	endRole = newRole("end", "when it ended", true,
		`(?:job|time)?(?:end|ended|finish|finished|completed|completion|stop|stopped)`+when, `(?:deletion|deleted)`+when)
	runtimeRole = newRole("runtime", "how long it ran", true,
		`elapsedraw`, `(?:job)?(?:runtime|duration|elapsed|elapsedtime|wall|walltime|wallclock|executiontime|exectime|runduration)`)
	waitRole     = newRole("wait", "how long it waited", true, `wait|waited|waittime|waitingtime|queuetime|queuewait|pendingtime|planned`)
	queueRole    = newRole("queue", "its queue", false, `queue|queuename|clusterqueue|partition`, `localqueue|vc`)
	priorityRole = newRole("priority", "its priority", false, `(?:job)?(?:priority|prio)`)
	stateRole    = newRole("state", "whether it was called off before it ran", false, `(?:job)?state`, `(?:job)?status`)
)

// jobSheet is a table with a row for each job.
type jobSheet struct {
	*sheet
	submit, start, end, runtime, wait, queue, priority, state column
	sizes
	submitted, started, ended []input.Time
}

func (s *sheet) readJobs() error {
	for _, step := range spec.DropJobSteps(s.Table) {
		s.leaveOut(step, "steps of jobs that have a row of their own")
		s.foreseen = 0
	}
	err := s.checkLength(spec.MaxArrivals, "jobs")
	if err != nil {
		return err
	}
	j := &jobSheet{sheet: s, submit: s.take(submitRole), start: s.take(startRole), end: s.take(endRole), runtime: s.take(runtimeRole)}
	j.wait.Index = -1
	if !j.start.found() || !j.submit.found() {
		j.wait = s.take(waitRole)
	}
	j.queue, j.priority, j.state, j.sizes = s.take(queueRole), j.takePriority(), s.take(stateRole), s.takeSizes()
	switch {
	case !j.submit.found() && !j.start.found():
		s.need(submitRole)
	case !j.runtime.found() && (!j.end.found() || !j.start.found() && !j.wait.found()):
		s.need(runtimeRole)
	}
	if s.err != nil {
		return s.err
	}
	times, err := s.times(j.submit, j.start, j.end)
	if err != nil {
		return err
	}
	j.submitted, j.started, j.ended = times[0], times[1], times[2]
	j.checkRuntimeUnit()
	for i, row := range s.Rows {
		job, why := j.job(i, row)
		if why != "" {
			s.leaveOut(row, why)
			continue
		}
		s.record.Jobs = append(s.record.Jobs, job)
	}
	if !j.toldWaits() {
		s.record.Missed = append(s.record.Missed, "both when a job arrived and when it started: its real wait is not known")
	}
	return s.err
}

func (j *jobSheet) toldWaits() bool {
	return j.wait.found() || j.submit.found() && (j.start.found() || j.end.found())
}

// takePriority passes over what is a score, as Slurm's is, that grows while a job waits.
func (j *jobSheet) takePriority() column {
	const mostClasses = 20
	field := j.choose(priorityRole)
	if field.Index < 0 || j.answers[priorityRole] != nil {
		return j.take(priorityRole)
	}
	values := map[string]bool{}
	for _, row := range j.Rows {
		cell := row.Cells[field.Index]
		values[cell] = true
		if len(values) > mostClasses || !input.IsNumber(cell) && !absent.MatchString(cell) {
			j.record.Missed = append(j.record.Missed,
				fmt.Sprintf("priorities: %s is not a few classes by number, so all jobs have one priority",
					j.Header.Cells[field.Index]))
			return column{Field: input.Field{Index: -1}}
		}
	}
	return j.take(priorityRole)
}

// checkRuntimeUnit holds a bare number against the start and the end, which are all that can tell minutes from seconds.
func (j *jobSheet) checkRuntimeUnit() {
	if !j.runtime.found() || j.runtime.Unit != "" || j.started == nil || j.ended == nil {
		return
	}
	var ratios []float64
	for i, row := range j.Rows {
		stated, err := j.Duration(row, j.runtime.Index, "")
		if err == nil && stated > 0 && input.IsNumber(j.runtime.cell(row)) && j.started[i].Err == nil && j.ended[i].Err == nil {
			ratios = append(ratios, float64(j.ended[i].At-j.started[i].At)/float64(stated))
		}
	}
	slices.Sort(ratios)
	for _, unit := range []string{"ns", "us", "ms", "min", "h"} {
		if len(ratios) > 0 && math.Abs(math.Log(ratios[len(ratios)/2]/input.UnitOfTime(unit).Seconds())) < 0.5 {
			j.ask(j.Header.Errorf("is %s counted in %s? By the starts and ends it is not in seconds", j.Header.Cells[j.runtime.Index],
				unit).
				WithMend("say so with %s", j.flag(runtimeRole, j.runtime.Index, unit)))
		}
	}
}

const neverStarted = "jobs that never started"

var notRun = regexp.MustCompile(`(?i)^(?:pending|queued|cancel|deadline|revoked)`)

// job gives the reason for which a row is of no use, if there is one.
func (j *jobSheet) job(i int, row input.Row) (job past.Job, why string) {
	at := func(times []input.Time) time.Time { return time.Unix(0, int64(times[i].At)) }
	switch {
	case j.submit.found() && j.submitted[i].Err != nil:
		return job, j.unreadable(j.submit)
	case j.start.found() && (absent.MatchString(j.start.cell(row)) || j.submit.found() && j.submitted[i].Dated && j.start.cell(row) == "0"):
		return job, neverStarted
	case j.start.found() && j.started[i].Err != nil:
		return job, j.unreadable(j.start)
	}
	if j.submit.found() {
		job.Submitted = at(j.submitted)
	}
	if j.start.found() {
		job.Admitted = at(j.started)
	}
	if j.wait.found() {
		wait, err := j.duration(row, j.wait)
		switch {
		case err != nil:
			return job, j.unreadable(j.wait)
		case j.submit.found():
			job.Admitted = job.Submitted.Add(wait)
		default:
			job.Submitted = job.Admitted.Add(-wait)
		}
	}
	if j.end.found() && j.ended[i].Err == nil {
		job.Ended = at(j.ended)
	}
	why = j.completeTimes(&job, row)
	if why != "" {
		return job, why
	}
	job.Queue = j.queue.cell(row)
	if cell := j.priority.cell(row); !absent.MatchString(cell) {
		_, err := fmt.Sscan(cell, &job.Priority)
		if err != nil {
			return job, j.unreadable(j.priority)
		}
	}
	job.PodSets, why = j.podSets(row)
	return job, why
}

// completeTimes works out the run time and the end, and what they imply.
func (j *jobSheet) completeTimes(job *past.Job, row input.Row) (why string) {
	var err error
	switch {
	case !absent.MatchString(j.runtime.cell(row)):
		job.Runtime, err = j.duration(row, j.runtime)
	case job.Ended.IsZero() && !absent.MatchString(j.end.cell(row)):
		return j.unreadable(j.end)
	case job.Ended.IsZero() || job.Admitted.IsZero():
		return "jobs that have no end and no run time"
	default:
		job.Runtime = job.Ended.Sub(job.Admitted)
	}
	if job.Admitted.IsZero() && !job.Ended.IsZero() {
		// Times are rounded, so a job that did not wait may seem to have started a moment too early.
		job.Admitted = job.Submitted.Add(max(0, job.Ended.Sub(job.Submitted)-job.Runtime))
	}
	if job.Submitted.IsZero() {
		job.Submitted, job.Admitted = job.Admitted, time.Time{}
	}
	switch {
	case err != nil:
		return j.unreadable(j.runtime)
	case job.Runtime == 0 && notRun.MatchString(j.state.cell(row)):
		return neverStarted
	case job.Runtime < 0, !job.Admitted.IsZero() && job.Admitted.Before(job.Submitted):
		return "jobs whose times are out of order"
	}
	job.Runtime, job.Ended = max(job.Runtime, time.Millisecond), time.Time{}
	if !job.Admitted.IsZero() {
		job.Ended = job.Admitted.Add(job.Runtime)
	}
	return ""
}
