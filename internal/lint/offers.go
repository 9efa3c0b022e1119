package lint

import (
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
)

// Mend offers changes for the last finding.
func (s *Subject) Mend(menders ...fix.Mender) {
	last := len(s.findings) - 1
	s.menders[last] = append(s.menders[last], menders...)
}

// Offer is Mend for changes that are known already.
func (s *Subject) Offer(changes ...fix.Change) {
	s.Mend(func(fix.Scene, *spec.Manifest) []fix.Change { return changes })
}

func (s *Subject) changesFor(finding int, manifests spec.Manifests) (changes []fix.Change) {
	for _, mender := range s.menders[finding] {
		changes = append(changes, mender(fix.Scene{State: s.State, Env: s.Env, Manifests: manifests}, s.Manifest)...)
	}
	for _, repair := range s.Repairs(s.findings[finding]) {
		c := fix.Change{Words: repair.Words, Target: s.Manifest, Edits: repair.Edits}
		if repair.Drops {
			c.Toll = fix.Drastic
		}
		changes = append(changes, c)
	}
	return changes
}
