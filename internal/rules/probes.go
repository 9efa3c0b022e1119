package rules

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// ProbeDelay is how long after its container's start a probe first counts.
func ProbeDelay(probe *corev1.Probe) time.Duration {
	return time.Duration(probe.InitialDelaySeconds) * time.Second
}

// ProbePeriod has the API server's default, and is cut to a week so that sums stay in range.
func ProbePeriod(probe *corev1.Probe) time.Duration {
	const defaultSeconds, week = 10, 7 * 24 * 3600
	return time.Duration(min(cmp.Or(max(probe.PeriodSeconds, 0), defaultSeconds), week)) * time.Second
}

// ProbeFailures is how many in a row it takes.
func ProbeFailures(probe *corev1.Probe) int {
	const byDefault, most = 3, 10_000
	return int(min(cmp.Or(max(probe.FailureThreshold, 0), byDefault), most))
}

// ProbePatience is the least time from a container's start until a probe that never passes has failed for good.
func ProbePatience(probe *corev1.Probe) time.Duration {
	return ProbeDelay(probe) + time.Duration(ProbeFailures(probe)-1)*ProbePeriod(probe)
}
