package view

import "slices"

// Follower hears of each object that is added, changed or removed, or below which something is.
type Follower interface{ Touched(Object) }

// Follow reports whether the state's target tells of every change. Only then is f told, until Unfollow.
func (s *State) Follow(f Follower) bool {
	if s.Touches {
		s.followers = append(s.followers, f)
	}
	return s.Touches
}

// Unfollow undoes Follow.
func (s *State) Unfollow(f Follower) {
	s.followers = slices.DeleteFunc(s.followers, func(other Follower) bool { return other == f })
}

// Touch tells the followers that obj has changed, and with it its owners and a pod's node.
func (s *State) Touch(obj Object) {
	for _, f := range s.followers {
		if pod, ok := obj.(*Pod); ok && pod.Status.Node != nil {
			f.Touched(pod.Status.Node)
		}
		for above := obj; above != nil; above = above.Metadata().Owner {
			f.Touched(above)
		}
	}
}
