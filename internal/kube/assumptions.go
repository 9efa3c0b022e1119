package kube

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/metrics"
)

// Timing is spec.Timing for one trial, which remembers the delays that it drew.
type Timing struct {
	Instant                                              bool
	APICall, Watch, SchedulingAttempt                    Delay
	PodSandbox, ImagePull, InitContainer, ContainerStart Delay
	PodStop, RayHeadStart, RayWorkerStart, JobSubmit     Delay
	ServeAppBuild, ServeProcessStart, NodeStart          Delay
}

// Delay is one of the environment's delays.
type Delay struct {
	of *random.Delay
	// unseen is the API until the first draw.
	unseen *API
}

func (a *API) newTiming() Timing {
	t := &a.Env.Timing
	return Timing{
		Instant: t.Instant, APICall: Delay{&t.APICall, a}, Watch: Delay{&t.Watch, a}, SchedulingAttempt: Delay{&t.SchedulingAttempt, a},
		PodSandbox: Delay{&t.PodSandbox, a}, ImagePull: Delay{&t.ImagePull, a}, InitContainer: Delay{&t.InitContainer, a},
		ContainerStart: Delay{&t.ContainerStart, a}, PodStop: Delay{&t.PodStop, a},
		RayHeadStart: Delay{&t.RayHeadStart, a}, RayWorkerStart: Delay{&t.RayWorkerStart, a}, JobSubmit: Delay{&t.JobSubmit, a},
		ServeAppBuild: Delay{&t.ServeAppBuild, a}, ServeProcessStart: Delay{&t.ServeProcessStart, a}, NodeStart: Delay{&t.NodeStart, a},
	}
}

// Draw takes one value.
func (d *Delay) Draw(s *random.Stream) time.Duration { return d.used().Draw(s) }

// Median is the middle one of the draws.
func (d *Delay) Median() time.Duration { return d.used().Quantile(0.5) }

func (d *Delay) used() *random.Delay {
	if d.unseen != nil {
		d.unseen.Drawn = append(d.unseen.Drawn, d.of)
		d.unseen = nil
	}
	return d.of
}

// IsZero reports whether every draw is 0.
func (d *Delay) IsZero() bool { return d.of.IsZero() }

// Assume notes that the trial has just relied on a default.
func (a *API) Assume(assumption metrics.Assumption) {
	if !slices.Contains(a.Assumed, assumption) {
		a.Assumed = append(a.Assumed, assumption)
	}
}
