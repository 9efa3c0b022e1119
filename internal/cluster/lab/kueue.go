package lab

import (
	"encoding/json"
	"errors"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	componentconfig "k8s.io/component-base/config/v1alpha1"
	config "sigs.k8s.io/kueue/apis/config/v1beta2"

	kueueconfig "github.com/raysim/raysim/internal/model/kueue/config"
)

const kueueNamespace = "kueue-system"

// KueueOptions are Kueue's settings.
type KueueOptions struct {
	Program
	Settings kueueconfig.Kueue
	// Gates are further feature gates to turn on, of which a scenario knows nothing.
	Gates []string
}

// framework is one of Kueue's integrations, and the resource that its webhooks guard.
type framework struct{ name, resource string }

func (o *Options) frameworks() []framework {
	enabled := []framework{{"batch/job", "jobs"}}
	if o.KubeRay != nil {
		enabled = append(enabled,
			framework{"ray.io/raycluster", "rayclusters"}, framework{"ray.io/rayjob", "rayjobs"}, framework{"ray.io/rayservice", "rayservices"})
	}
	if slices.Contains(o.Kinds, "Pod") || slices.Contains(o.Kinds, "Deployment") {
		enabled = append(enabled, framework{"pod", "pods"}, framework{"deployment", "deployments"})
	}
	return enabled
}

func (l *Lab) kueue() ([]*controller, error) {
	if l.options.Kueue == nil {
		return nil, nil
	}
	const name = "kueue"
	content, err := l.kueueConfiguration()
	hooks, hooksErr := l.kueueWebhook.read(l.options.Kueue.Path("webhooks.yaml"), l.kueueServes)
	// Kueue looks them up under the names that its kustomization gives.
	for i := 0; hooksErr == nil && i < len(hooks.mutating); i++ {
		hooks.mutating[i].Name, hooks.validating[i].Name = "kueue-"+hooks.mutating[i].Name, "kueue-"+hooks.validating[i].Name
	}
	w := &l.kueueWebhook
	hooks.secret = &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "kueue-webhook-server-cert", Namespace: kueueNamespace},
		Data:       map[string][]byte{"ca.crt": w.cert, "ca.key": w.key, "tls.crt": w.cert, "tls.key": w.key},
	}
	return []*controller{{config: string(content), hooks: hooks, Command: Command{
		Name: name, Path: l.options.Kueue.Path("bin", name), Args: []string{"--config=" + l.configFile(name)},
		Ready: []string{`Serving webhook server`, `"job".*Starting workers`, `"workload.*Starting workers`, `"clusterqueue.*Starting workers`},
	}}}, errors.Join(err, hooksErr)
}

// kueueServes reports whether Kueue answers a webhook. The others fail closed, so they must not be registered.
func (l *Lab) kueueServes(rule admissionv1.RuleWithOperations) bool {
	return rule.APIGroups[0] == "kueue.x-k8s.io" ||
		slices.ContainsFunc(l.options.frameworks(), func(f framework) bool { return f.resource == rule.Resources[0] })
}

// kueueConfiguration has the rates and the concurrency of Kueue's own manifests.
func (l *Lab) kueueConfiguration() ([]byte, error) {
	c := &config.Configuration{
		TypeMeta:         metav1.TypeMeta{APIVersion: config.GroupVersion.String(), Kind: "Configuration"},
		Namespace:        new(kueueNamespace),
		ClientConnection: &config.ClientConnection{QPS: new(float32(50)), Burst: new(int32(100))},
		Integrations:     &config.Integrations{},
		// The visibility server would listen on every interface.
		FeatureGates: map[string]bool{"VisibilityOnDemand": false},
	}
	c.Health.HealthProbeBindAddress, c.Metrics.BindAddress = "0", l.metrics.kueue
	c.Metrics.EnableClusterQueueResources = l.options.Metrics
	c.Webhook = config.ControllerWebhook{Host: "127.0.0.1", Port: &l.kueueWebhook.port, CertDir: l.kueueWebhook.certDir}
	c.LeaderElection = &componentconfig.LeaderElectionConfiguration{LeaderElect: new(false)}
	c.Controller = &config.ControllerConfigurationSpec{
		GroupKindConcurrency: map[string]int{"Job.batch": 5, "Pod": 5, "Workload.kueue.x-k8s.io": 5},
	}
	if l.options.Unthrottled {
		c.ClientConnection = &config.ClientConnection{QPS: new(float32(unlimited)), Burst: new(int32(unlimited))}
	}
	for _, enabled := range l.options.frameworks() {
		c.Integrations.Frameworks = append(c.Integrations.Frameworks, enabled.name)
	}
	if err := applySettings(c, &l.options.Kueue.Settings); err != nil {
		return nil, err
	}
	for _, gate := range l.options.Kueue.Gates {
		c.FeatureGates[gate] = true
	}
	return json.Marshal(c)
}

func applySettings(c *config.Configuration, settings *kueueconfig.Kueue) (err error) {
	c.ManageJobsWithoutQueueName = settings.ManageJobsWithoutQueueName
	c.Resources = &config.Resources{ExcludeResourcePrefixes: settings.Resources.ExcludeResourcePrefixes}
	if selector := settings.ManagedJobsNamespaceSelector; selector != nil {
		c.ManagedJobsNamespaceSelector, err = metav1.ParseToLabelSelector(selector.String())
		if err != nil {
			return err
		}
	}
	if sharing := settings.FairSharing; sharing != nil {
		c.FairSharing = &config.FairSharing{}
		for _, strategy := range sharing.PreemptionStrategies {
			c.FairSharing.PreemptionStrategies = append(c.FairSharing.PreemptionStrategies, config.PreemptionStrategy(strategy))
		}
		if len(sharing.PreemptionStrategies) == 0 {
			c.FairSharing.PreemptionStrategies = []config.PreemptionStrategy{config.LessThanOrEqualToFinalShare, config.LessThanInitialShare}
		}
	}
	if wait := settings.WaitForPodsReady; wait != nil {
		c.WaitForPodsReady = &config.WaitForPodsReady{Timeout: metav1.Duration{Duration: wait.Timeout}, BlockAdmission: &wait.BlockAdmission}
		if wait.RecoveryTimeout != nil {
			c.WaitForPodsReady.RecoveryTimeout = &metav1.Duration{Duration: *wait.RecoveryTimeout}
		}
		if err := copyByName(wait.RequeuingStrategy, &c.WaitForPodsReady.RequeuingStrategy); err != nil {
			return err
		}
	}
	return copyByName(settings.FeatureGates, &c.FeatureGates)
}

// copyByName is for the settings that a scenario writes just as Kueue does.
func copyByName[From, To any](from From, to *To) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}
