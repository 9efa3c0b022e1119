package ray

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/spec"
)

// forgetEachLoop has the autoscaler go through all pods in every loop, as upstream does.
func (f *fixture) forgetEachLoop() {
	a := f.clusterOf(f.object).scaler
	scale := a.scale
	a.scale = func() {
		a.roster.reset(a.workers, len(a.types))
		scale()
	}
}

func (f *fixture) verdicts() (all []string) {
	for _, pod := range f.pods() {
		if why := pod.Ray.Raylet.Scaling; why != nil {
			all = append(all, fmt.Sprint(pod.Name, pod.Ray.Raylet.Uses, why.At, why.Reason))
		}
	}
	return append(all, f.lines...)
}

func TestTheRosterGivesWhatALookAtEveryPodWould(t *testing.T) {
	shapes := rapid.SampledFrom([]resources{{"CPU": 1}, {"CPU": 3}, {"CPU": 4}, {"GPU": 0.5}, {"GPU": 2}})
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		cluster := clusterOf("v2", group("cpu", 2, 12, resources{"CPU": 4}), group("gpu", 0, 6, resources{"CPU": 4, "GPU": 2}))
		quick, plain := newFixture(t, seed, cluster), newFixture(t, seed, cluster)
		plain.forgetEachLoop()
		both := func(do func(*fixture)) {
			do(quick)
			do(plain)
		}
		submitted := 0
		submit := func(step spec.RayWork) {
			step.Submitted().Name = strconv.Itoa(submitted)
			submitted++
			both(func(f *fixture) { f.do(step) })
		}
		duration, counts := random.Between(time.Second, 5*time.Minute), rapid.IntRange(1, 12)
		t.Repeat(map[string]func(*rapid.T){
			"actors": func(t *rapid.T) {
				submit(&spec.Actors{Count: counts.Draw(t, "count"), Resources: shapes.Draw(t, "shape"), Duration: duration})
			},
			"group": func(t *rapid.T) {
				submit(&spec.PlacementGroup{Strategy: "PACK", Bundles: rapid.SliceOfN(shapes, 1, 8).Draw(t, "bundles"), Duration: duration})
			},
			"request": func(t *rapid.T) {
				submit(&spec.RequestResources{Bundles: rapid.SliceOfN(shapes, 1, 8).Draw(t, "bundles")})
			},
			"stop": func(t *rapid.T) {
				name := strconv.Itoa(rapid.IntRange(0, submitted).Draw(t, "work"))
				both(func(f *fixture) { f.Stop(name) })
			},
			"bounds": func(t *rapid.T) {
				least, more := rapid.IntRange(0, 6).Draw(t, "least"), rapid.IntRange(0, 8).Draw(t, "more")
				both(func(f *fixture) {
					g := &f.object.Spec.EditWorkers()[0]
					g.MinReplicas, g.MaxReplicas = least, least+more
					f.api.Changed(f.object, kube.SpecChanged)
				})
			},
			"full": func(*rapid.T) { both(func(f *fixture) { f.full = !f.full }) },
			"delete": func(t *rapid.T) {
				if i := rapid.IntRange(1, 9).Draw(t, "pod"); i < len(quick.pods()) {
					both(func(f *fixture) { f.api.Remove(f.pods()[i], f.api.Decide(diagnose.Deleted("the test deleted it"))) })
				}
			},
			"": func(t *rapid.T) {
				for range rapid.IntRange(1, 15).Draw(t, "loops") {
					both(func(f *fixture) { f.wait(5 * time.Second) })
					if got, want := quick.verdicts(), plain.verdicts(); !slices.Equal(got, want) {
						t.Fatalf("at %v:\n%q, want\n%q", quick.api.Now(), got, want)
					}
				}
			},
		})
	})
}
