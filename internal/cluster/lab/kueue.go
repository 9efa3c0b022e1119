package lab

import (
	"context"
	"fmt"
	"maps"
	"os"

	"sigs.k8s.io/yaml"
)

const kueueNamespace = "kueue-system"

// KueueOptions are Kueue's settings.
type KueueOptions struct {
	Program
	FeatureGates map[string]bool
	// Configuration holds further top-level fields of Kueue's Configuration, such as fairSharing.
	Configuration map[string]any
}

// framework is one of Kueue's integrations, and the resource that its webhooks guard.
type framework struct{ name, resource string }

func (o *Options) frameworks() []framework {
	enabled := []framework{{"batch/job", "jobs"}}
	if o.KubeRay != nil {
		enabled = append(enabled, framework{"ray.io/raycluster", "rayclusters"}, framework{"ray.io/rayjob", "rayjobs"}, framework{"ray.io/rayservice", "rayservices"})
	}
	if o.applies("Pod") || o.applies("Deployment") {
		enabled = append(enabled, framework{"pod", "pods"}, framework{"deployment", "deployments"})
	}
	return enabled
}

func (l *Lab) kueue(ctx context.Context) (Command, error) {
	options := l.options.Kueue
	if err := l.installWebhooks(ctx); err != nil {
		return Command{}, err
	}
	config, err := l.kueueConfiguration()
	if err != nil {
		return Command{}, err
	}
	// The visibility server would listen on every interface.
	gates := map[string]bool{}
	maps.Copy(gates, options.FeatureGates)
	gates["VisibilityOnDemand"] = false
	file := l.sandbox.path("kueue.yaml")
	return Command{
		Name: "kueue", Path: options.Path("bin", "kueue"), Args: []string{"--config=" + file, "--feature-gates=" + featureGates(gates)},
		Ready: []string{`Serving webhook server`, `"job".*Starting workers`, `"workload.*Starting workers`, `"clusterqueue.*Starting workers`},
	}, os.WriteFile(file, config, 0o600)
}

// kueueConfiguration has the rates and the concurrency of Kueue's own manifests.
func (l *Lab) kueueConfiguration() ([]byte, error) {
	const base = `apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
namespace: %s
health: {healthProbeBindAddress: "0"}
metrics: {bindAddress: "0"}
leaderElection: {leaderElect: false}
webhook: {host: 127.0.0.1, port: %d, certDir: %q}
controller: {groupKindConcurrency: {Job.batch: 5, Pod: 5, Workload.kueue.x-k8s.io: 5}}
clientConnection: {qps: %d, burst: %d}
`
	qps, burst := 50, 100
	if l.options.Unthrottled {
		qps, burst = unlimited, unlimited
	}
	var names []string
	for _, enabled := range l.options.frameworks() {
		names = append(names, enabled.name)
	}
	rest := map[string]any{"integrations": map[string]any{"frameworks": names}}
	maps.Copy(rest, l.options.Kueue.Configuration)
	more, err := yaml.Marshal(rest)
	return append(fmt.Appendf(nil, base, kueueNamespace, l.webhook.port, l.webhook.certDir, qps, burst), more...), err
}
