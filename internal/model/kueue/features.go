package kueue

import (
	"time"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/spec"
)

var (
	features feature.List

	elasticByDefault          = features.New("ElasticJobsViaWorkloadSlices", feature.Kueue, feature.Version{0, 18})
	overlappingFlavors        = features.New("TASHandleOverlappingFlavors", feature.Kueue, feature.Version{0, 18})
	podsReadyByDefault        = features.New("DefaultWaitForPodsReady", feature.Kueue, feature.Version{0, 19})
	retriesAfterOtherPods     = features.New("TASRetryAfterOtherPods", feature.Kueue, feature.Version{0, 19})
	waitsForPodsOfFailedNodes = features.New("TASNoFixedNotReadyTime", feature.Kueue, feature.Version{0, 19})
)

// configOf is an environment's settings, with the defaults of its version.
func configOf(env *spec.Environment) *config.Kueue {
	c, versions := env.Kueue, env.Versions()
	if c.FeatureGates.ElasticJobsViaWorkloadSlices == nil {
		c.FeatureGates.ElasticJobsViaWorkloadSlices = new(versions.On(elasticByDefault))
	}
	switch {
	case c.FeatureGates.DisableWaitForPodsReady:
		c.WaitForPodsReady = nil
	case c.WaitForPodsReady == nil && versions.On(podsReadyByDefault):
		c.WaitForPodsReady = &config.WaitForPodsReady{Timeout: 30 * time.Minute}
		c.WaitForPodsReady.SetDefaults()
	}
	return &c
}
