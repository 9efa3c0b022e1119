package lab

import (
	"fmt"
	"path/filepath"

	admissionv1 "k8s.io/api/admissionregistration/v1"
)

// volcano is as its Helm chart sets it up, but for the controllers and webhooks of its own kinds of job.
func (l *Lab) volcano() ([]*controller, error) {
	if !l.options.Volcano {
		return nil, nil
	}
	w, kubeconfig := &l.volcanoWebhook, "--kubeconfig="+l.Kubeconfig
	hooks, err := w.read(Volcano.Path("webhooks.yaml"), func(rule admissionv1.RuleWithOperations) bool {
		return rule.APIGroups[0] == "scheduling.volcano.sh"
	})
	cert := filepath.Join(w.certDir, "tls.crt")
	return []*controller{
		{hooks: hooks, Command: Command{
			Name: "volcano-admission", Path: Volcano.Path("bin", "webhook-manager"), Ready: []string{`Successfully added caCert`},
			Args: []string{
				kubeconfig, "--listen-address=127.0.0.1", fmt.Sprint("--port=", w.port), "--webhook-url=" + *w.url(""), "-v=3",
				"--ca-cert-file=" + cert, "--tls-cert-file=" + cert, "--tls-private-key-file=" + filepath.Join(w.certDir, "tls.key"),
				"--enabled-admission=/podgroups/validate,/queues/mutate,/queues/validate",
			},
		}},
		{Command: Command{
			Name: "volcano-controllers", Path: Volcano.Path("bin", "controller-manager"), Ready: []string{`PodgroupController is running`},
			Args: []string{kubeconfig, "--leader-elect=false", "--controllers=+pg-controller,+queue-controller"},
		}},
		{remembers: true, Command: Command{
			Name: "volcano-scheduler", Path: Volcano.Path("bin", "scheduler"), Ready: []string{`Scheduler completes Initialization`},
			Args: []string{
				kubeconfig, "--leader-elect=false", "--cache-dumper=false", "-v=2", "--scheduler-conf=" + Volcano.Path("volcano-scheduler.conf"),
			},
		}},
	}, err
}
