package trial

import (
	"context"
	"errors"
	"slices"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// errMissed ends a play in which something has asked for an object that was retired.
var errMissed = errors.New("a retired object was missed")

// Play runs the trial. An error is bad input; any other fault, even a panic, makes the trial broken.
//
// Retiring jobs changes no result. Should a step, an expression or a cause need one after all, the seed is played again with that
// job kept whole, and failing that with all of them.
func (t Trial) Play(ctx context.Context) (metrics.Trial, error) {
	// A history's samples depend on how many objects there are, and must not depend on which trials came before.
	kept := view.Missed{All: !t.Retires || t.Serial || !t.Detailed && t.Plan.needsEnded.Load()}
	for {
		p := newPlayer(ctx, t.Plan, t.Seed)
		p.kept = kept
		result, err := t.playOnce(p)
		if p.world == nil || !p.world.View().Missed().Any() {
			return result, err
		}
		missed := p.world.View().Missed()
		kept = widen(kept, missed)
		if missed.All {
			t.Plan.needsEnded.Store(true)
		}
	}
}

// widen is what the next play keeps whole. The third keeps all, so there is no fourth.
func widen(kept, missed view.Missed) view.Missed {
	return view.Missed{Jobs: missed.Jobs, All: missed.All || len(kept.Jobs) > 0}
}

func (p *player) mayRetire(key view.Key) bool {
	return !p.kept.All && !slices.Contains(p.kept.Jobs, key)
}
