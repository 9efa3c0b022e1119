package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// metricsAddresses are where the controllers serve their metrics. "0" is nowhere.
type metricsAddresses struct{ kueue, kubeRay string }

func (l *Lab) chooseMetricsAddresses() error {
	l.metrics = metricsAddresses{"0", "0"}
	if !l.options.Metrics {
		return nil
	}
	free, err := FreeAddresses(2)
	if err != nil {
		return err
	}
	l.metrics = metricsAddresses{free[0].String(), free[1].String()}
	return nil
}

// MonitorOptions say what Prometheus scrapes besides Kueue, KubeRay and kube-state-metrics, and how.
type MonitorOptions struct {
	// Data is Prometheus's folder, which may outlive the lab.
	Data     string
	Interval time.Duration
	// Labels is the --metric-labels-allowlist of kube-state-metrics.
	Labels string
	// Ray is the address of a Ray pod's metrics in the namespace default, if there is one.
	Ray string
	// Twice scrapes kube-state-metrics and Ray a second time, under other labels.
	Twice bool
}

// CheckMonitor says how to get the programs that Monitor lacks.
func CheckMonitor() error {
	_, err := exec.LookPath("prometheus")
	if err != nil {
		return errors.New("the lab needs prometheus on the PATH; Debian's package of that name has it")
	}
	return KubeStateMetrics.Check()
}

// The targets have the labels that the Prometheus Operator gives them. Where those are not honoured, they push the series' own aside.
const (
	scrapeHeader = `global: {scrape_interval: %[1]s, scrape_timeout: %[1]s}
scrape_configs:
- {job_name: kueue, scheme: https, tls_config: {insecure_skip_verify: true}, authorization: {credentials: %[2]q},
   static_configs: [{targets: [%[3]q], labels: {namespace: kueue-system, pod: kueue}}]}
`
	scrapeJob = `- {job_name: %s, honor_labels: %t, static_configs: [{targets: [%q], labels: {namespace: %s, pod: %[1]s, container: main}}]}
`
)

// Monitor starts kube-state-metrics and a Prometheus, which end with the lab. It needs Options.Metrics, and returns Prometheus's URL.
func (l *Lab) Monitor(ctx context.Context, options MonitorOptions) (string, error) {
	token, tokenErr := l.scrapeToken(ctx)
	free, err := FreeAddresses(3)
	err = cmp.Or(tokenErr, CheckMonitor(), err)
	if err != nil {
		return "", err
	}
	state, telemetry, web := free[0], free[1], free[2].String()
	config := fmt.Sprintf(scrapeHeader, options.Interval, token, l.metrics.kueue) +
		fmt.Sprintf(scrapeJob, "kuberay", false, l.metrics.kubeRay, "ray-system") +
		fmt.Sprintf(scrapeJob, "kube-state-metrics", true, state, "monitoring")
	if options.Twice {
		config += fmt.Sprintf(scrapeJob, "kube-state-metrics-again", false, state, "monitoring")
	}
	if options.Ray != "" {
		config += fmt.Sprintf(scrapeJob, "ray", false, options.Ray, "default")
	}
	if options.Ray != "" && options.Twice {
		config += fmt.Sprintf(scrapeJob, "ray-again", false, options.Ray, "default")
	}
	err = os.WriteFile(l.configFile("prometheus"), []byte(config), 0o600)
	if err != nil {
		return "", err
	}
	return "http://" + web, l.SpawnInTurn(ctx, Command{
		Name: KubeStateMetrics.Name, Path: KubeStateMetrics.Path("bin", KubeStateMetrics.Name), Ready: []string{"Listening on"},
		Args: []string{
			"--kubeconfig=" + l.Kubeconfig, "--resources=jobs,nodes,pods", "--metric-labels-allowlist=" + options.Labels,
			"--host=127.0.0.1", fmt.Sprint("--port=", state.Port()),
			"--telemetry-host=127.0.0.1", fmt.Sprint("--telemetry-port=", telemetry.Port()),
		},
	}, Command{
		Name: "prometheus", Path: "prometheus", Ready: []string{"ready to receive web requests"},
		Args: []string{"--config.file=" + l.configFile("prometheus"), "--storage.tsdb.path=" + options.Data, "--web.listen-address=" + web},
	})
}

// scrapeToken is for Kueue, which shows its metrics only to those who may get /metrics.
func (l *Lab) scrapeToken(ctx context.Context) (string, error) {
	const day = 24 * 60 * 60
	name, accounts := metav1.ObjectMeta{Name: "prometheus"}, l.client.CoreV1().ServiceAccounts(metav1.NamespaceDefault)
	_, accountErr := accounts.Create(ctx, &corev1.ServiceAccount{ObjectMeta: name}, metav1.CreateOptions{})
	_, bindingErr := l.client.RbacV1().ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: name, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "system:monitoring"},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: name.Name, Namespace: metav1.NamespaceDefault}},
	}, metav1.CreateOptions{})
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(day))}}
	reply, err := accounts.CreateToken(ctx, name.Name, request, metav1.CreateOptions{})
	err = cmp.Or(accountErr, bindingErr, err)
	if err != nil {
		return "", err
	}
	return reply.Status.Token, nil
}
