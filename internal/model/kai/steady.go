package kai

import (
	"slices"

	"github.com/raysim/raysim/internal/sorted"
	"github.com/raysim/raysim/internal/view"
)

// A job that only runs is steady: it stays in the picture, and in the order of its queue's victims, and no session takes it in
// unless it may lose pods.

// onlyRuns reports whether no session has anything to do with a job, unless it evicts its pods.
func onlyRuns(j *job) bool {
	return j.staleSince == view.Never && !slices.ContainsFunc(j.tasks, func(t *task) bool {
		return t.fraction.asked() || !t.Ended() && (t.status != allocated || !t.Bound())
	})
}

func (s *scheduler) settle(j *job) {
	post := victimsTurn(j, j.sets)
	if j.post != nil && j.post.excess == post.excess {
		return
	}
	s.unsettle(j)
	j.post, s.steady = &post, sorted.Insert(s.steady, j, compareAges)
	if j.inLeaf() && j.losable() {
		j.queue.victims = sorted.Insert(j.queue.victims, post, compareTurns)
	}
}

// unsettle takes a job from among the steady, if it is there.
func (s *scheduler) unsettle(j *job) {
	if j.post == nil {
		return
	}
	s.steady = sorted.Delete(s.steady, j, compareAges)
	if j.queue != nil {
		j.queue.victims = sorted.Delete(j.queue.victims, *j.post, compareTurns)
	}
	j.post = nil
}

// anyLosable is false only if no job can lose pods.
func (ssn *session) anyLosable() bool {
	for _, q := range ssn.queues {
		if len(q.victims) > 0 {
			return true
		}
	}
	return slices.ContainsFunc(ssn.jobs, (*job).losable)
}

// losables lists all such jobs but one, oldest first.
func (ssn *session) losables(but *job) []*job {
	all := slices.DeleteFunc(slices.Clone(ssn.steady), func(j *job) bool { return j.enlisted })
	all = slices.DeleteFunc(append(all, ssn.jobs...), func(j *job) bool { return j == but || !j.losable() })
	slices.SortFunc(all, compareAges)
	return all
}
