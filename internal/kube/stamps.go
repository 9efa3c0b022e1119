package kube

import (
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// Stamps gives what a real controller settles ties by: times in whole seconds, and UIDs that are in no order.
type Stamps struct {
	uids random.Stream
	// skew is how far the wall clock is into its second when the trial begins.
	skew time.Duration
}

// Stamps returns those that a component sees.
func (a *API) Stamps(component string) Stamps {
	return Stamps{a.Stream(component, "UIDs"), a.Phase("the wall clock", time.Second) + time.Second}
}

// Second is when an object was created, as the API stores that.
func (s Stamps) Second(m *view.Meta) time.Duration { return (m.Created + s.skew).Truncate(time.Second) }

// UID is the same at each call.
func (s Stamps) UID(m *view.Meta) uint64 { return new(s.uids.Nth(int(m.UID))).Uint64() }
