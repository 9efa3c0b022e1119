package gitops

import "slices"

// agenda is what a controller's next sync has to compare, by the places of the commits. The real one compares every object,
// and finds for all others what it found the last time.
type agenda struct {
	open []int
	// restless are those that it will never take to be in sync, though it has nothing to write.
	restless map[int]bool
}

func fullAgenda(commits int) *agenda {
	a := &agenda{restless: map[int]bool{}}
	for i := range commits {
		a.open = append(a.open, i)
	}
	return a
}

func (a *agenda) add(commit int) {
	if at, found := slices.BinarySearch(a.open, commit); !found {
		a.open = slices.Insert(a.open, at, commit)
	}
}

// work goes through the agenda in order, and returns the worst outcome of all commits. What is not settled stays on it.
func (a *agenda) work(compare func(commit int) (result outcome, settled bool)) outcome {
	worst, open := inSync, a.open
	a.open = nil
	for _, commit := range open {
		result, settled := compare(commit)
		worst = max(worst, result)
		delete(a.restless, commit)
		if !settled {
			a.add(commit)
		} else if result == neverInSync {
			a.restless[commit] = true
		}
	}
	if len(a.restless) > 0 {
		return neverInSync
	}
	return worst
}
