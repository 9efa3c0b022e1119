package view

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"strings"
	"time"
)

// A cluster keeps a job that has ended, with its pods and its ticket, and a year has millions of them. So a State can retire one: it
// drops those objects, and keeps what `jobs` says of it. If anything asks for more, Missed says so, and the trial has to be played again.

// JobSummary is all that expectations can read of a job by its name.
type JobSummary struct {
	Phase                 JobPhase
	Admitted              bool
	Preemptions, Restarts int
	Lost, Wait            time.Duration
}

// Summarize is a job's summary as of now.
func Summarize(job Batch, now time.Duration) JobSummary {
	p := job.Progress()
	return JobSummary{job.Phase(), Admitted(job), p.Preemptions, p.Restarts, p.Lost, Wait(job, now)}
}

// Spent reports whether a pod has ended and so has its Job, which came with a stream. It may be retired, so no controller may depend on it.
func (p *Pod) Spent() bool {
	job, ofJob := p.Owner.(*Job)
	return ofJob && p.Ended() && job.Status.Outcome != "" && !job.Deleting && Root(job).Metadata().OneOff
}

// Missed is what was asked for after it had been retired.
type Missed struct {
	Jobs []Key
	// All means that it takes more than those jobs.
	All bool
}

// Any reports whether the state has given an answer that a cluster would not have.
func (m Missed) Any() bool { return m.All || len(m.Jobs) > 0 }

type retired struct {
	// records has, job after job, the length of its ShortName, that name, and the numbers of its summary.
	records []byte
	// places has where each record begins, under a hash of its key or, if that was taken, under the next that was free.
	places map[uint32]uint32
	phases []JobPhase
	kinds  []Kind
	missed Missed
}

// Retire takes out of the state a job that has ended and has no owner, and all that it owns.
func (s *State) Retire(job Batch) {
	if s.retired == nil {
		s.retired = &retired{places: map[uint32]uint32{}}
	}
	s.retired.add(job, Summarize(job, job.Progress().Finished))
	for ticket := range Owned[Ticket](job) {
		charged, named := ticket.Queues(s)
		for _, queue := range []Queue{charged, named} {
			if queue != nil {
				queue.Counts().Retired.add(ticket, job.Progress().Finished)
			}
		}
	}
	s.Touch(job)
	s.removeTree(job)
}

func (s *State) removeTree(obj Object) {
	for dependent := range obj.Metadata().Dependents() {
		s.removeTree(dependent)
	}
	if !slices.Contains(s.retired.kinds, obj.Kind()) {
		s.retired.kinds = append(s.retired.kinds, obj.Kind())
	}
	s.Remove(obj)
}

func (r *retired) add(job Object, summary JobSummary) {
	hash := uint32(job.Metadata().Key.hash())
	for _, taken := r.places[hash]; taken; _, taken = r.places[hash] {
		hash++
	}
	r.places[hash] = uint32(len(r.records))
	if !slices.Contains(r.phases, summary.Phase) {
		r.phases = append(r.phases, summary.Phase)
	}
	ending := 2 * slices.Index(r.phases, summary.Phase)
	if summary.Admitted {
		ending++
	}
	name := ShortName(job)
	r.records = append(binary.AppendVarint(r.records, int64(len(name))), name...)
	for _, n := range []int64{int64(ending), int64(summary.Preemptions), int64(summary.Restarts), int64(summary.Lost), int64(summary.Wait)} {
		r.records = binary.AppendVarint(r.records, n)
	}
}

// read returns the record at a place, and the place of the next.
func (r *retired) read(at int) (name []byte, summary JobSummary, next int) {
	number := func() int64 {
		n, size := binary.Varint(r.records[at:])
		at += size
		return n
	}
	length := int(number())
	name, at = r.records[at:at+length], at+length
	ending := number()
	summary = JobSummary{r.phases[ending/2], ending%2 == 1, int(number()), int(number()), time.Duration(number()), time.Duration(number())}
	return name, summary, at
}

// Retired returns the summary of a job that was retired.
func (s *State) Retired(key Key) (JobSummary, bool) {
	if s.retired == nil {
		return JobSummary{}, false
	}
	for hash := uint32(key.hash()); ; hash++ {
		at, taken := s.retired.places[hash]
		if !taken {
			return JobSummary{}, false
		}
		if name, summary, _ := s.retired.read(int(at)); KeyOf(string(name)) == key {
			return summary, true
		}
	}
}

// KeyOf undoes ShortName, for an object with a namespace.
func KeyOf(shortName string) Key {
	if namespace, name, qualified := strings.Cut(shortName, "/"); qualified {
		return Key{cmp.Or(namespace, DefaultNamespace), name}
	}
	return Key{DefaultNamespace, shortName}
}

// RetiredJobs lists their short names.
func (s *State) RetiredJobs() iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; s.retired != nil && at < len(s.retired.records); {
			name, _, next := s.retired.read(at)
			if !yield(string(name)) {
				return
			}
			at = next
		}
	}
}

// NeedAll is for whoever goes through the objects of a kind, and would not pass over those that have ended.
func (s *State) NeedAll(kind Kind) {
	if s.retired != nil && slices.Contains(s.retired.kinds, kind) {
		s.retired.missed.All = true
	}
}

// NeedEverything is NeedAll for every kind.
func (s *State) NeedEverything() {
	if s.retired != nil {
		s.retired.missed.All = true
	}
}

func (s *State) need(key Key) {
	const mostJobs = 100
	if _, gone := s.Retired(key); !gone || slices.Contains(s.retired.missed.Jobs, key) {
		return
	}
	if missed := &s.retired.missed; len(missed.Jobs) < mostJobs {
		missed.Jobs = append(missed.Jobs, key)
	} else {
		missed.All = true
	}
}

// Missed is what has been asked for so far.
func (s *State) Missed() Missed {
	if s.retired == nil {
		return Missed{}
	}
	return s.retired.missed
}
