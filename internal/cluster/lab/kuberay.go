package lab

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// KubeRayOptions are the operator's settings.
type KubeRayOptions struct {
	Program
	BatchScheduler string
	FeatureGates   map[string]bool
	// Args and Env are further settings of the operator.
	Args, Env []string
}

func (l *Lab) kubeRay() *controller {
	options := *l.options.KubeRay
	if l.options.Metrics {
		options.Args = append(slices.Clip(options.Args), "--enable-metrics")
	}
	return &controller{Command: Command{
		Name: "kuberay", Path: options.Path("bin", "ray-operator"),
		Args: append([]string{
			"--metrics-addr=" + l.metrics.kubeRay, "--health-probe-bind-address=0", "--enable-leader-election=false",
			"--batch-scheduler=" + options.BatchScheduler, "--feature-gates=" + featureGates(options.FeatureGates),
		}, options.Args...),
		// The operator calls Ray by service name and by pod address. Through a proxy it resolves and dials neither.
		Env:   append([]string{"HTTP_PROXY=" + l.standIn.proxyURL}, options.Env...),
		Ready: []string{`RayCluster.*Starting workers`, `RayJob.*Starting workers`, `RayService.*Starting workers`},
	}}
}

// RestartKubeRay kills the operator, and has another start after some time.
func (l *Lab) RestartKubeRay(ctx context.Context, downtime time.Duration) error {
	if l.options.KubeRay == nil {
		return nil
	}
	next := l.kubeRay()
	l.running[next.Name].process.Stop(0)
	later := []string{"-c", `sleep "$0" && exec "$@"`, fmt.Sprintf("%.3f", downtime.Seconds()), next.Path}
	next.Path, next.Args = "/bin/sh", append(later, next.Args...)
	return l.launch(ctx, next)
}

func featureGates(gates map[string]bool) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(gates)) {
		pairs = append(pairs, fmt.Sprintf("%s=%t", name, gates[name]))
	}
	return strings.Join(pairs, ",")
}
