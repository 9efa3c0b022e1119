package lab

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

const (
	coschedulerName = "scheduler-plugins-scheduler"
	// unlimited is a rate of requests a second that no component here reaches.
	unlimited = 10000
)

func (l *Lab) startControllers(ctx context.Context) error {
	builders := []func() (Command, error){l.controllerManager, l.scheduler}
	if l.options.Coscheduling != nil {
		builders = append(builders, l.coscheduler, l.podGroupController)
	}
	if l.options.KubeRay != nil {
		builders = append(builders, l.kubeRay)
	}
	if l.options.Kueue != nil {
		builders = append(builders, func() (Command, error) { return l.kueue(ctx) })
	}
	return l.launch(ctx, builders...)
}

// launch starts commands side by side, and waits for them all.
func (l *Lab) launch(ctx context.Context, builders ...func() (Command, error)) error {
	var started []*Process
	for _, build := range builders {
		command, err := build()
		if err != nil {
			return err
		}
		command.Env = append(command.Env, "KUBECONFIG="+l.Kubeconfig)
		process, err := l.sandbox.spawn(command)
		if err != nil {
			return err
		}
		l.processes[command.Name] = process
		started = append(started, process)
	}
	for _, process := range started {
		if err := process.AwaitReady(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Reset makes the lab forget a trial whose objects are gone. Coscheduling remembers groups by name.
func (l *Lab) Reset(ctx context.Context) error {
	l.standIn.reset()
	if l.options.Coscheduling == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	l.processes[coschedulerName].Stop(0)
	return l.launch(ctx, l.coscheduler)
}

func (l *Lab) controllerManager() (Command, error) {
	// Taint eviction relies on an index of pods that only daemonset and the node lifecycle controller make.
	// The latter stays out, so that nodes need no heartbeat.
	const controllers = "garbagecollector,job,ttl-after-finished,replicaset,deployment,statefulset,daemonset,resourcequota," +
		"disruption,taint-eviction-controller,podgc,namespace,endpointslice"
	args := []string{"--kubeconfig=" + l.Kubeconfig, "--secure-port=0", "--leader-elect=false", "--controllers=" + controllers}
	if l.options.Unthrottled {
		args = append(args, fmt.Sprint("--kube-api-qps=", unlimited), fmt.Sprint("--kube-api-burst=", unlimited))
	}
	return Command{
		Name: "kube-controller-manager", Path: Kubernetes.Path("bin", "kube-controller-manager"), Args: args,
		Ready: []string{`Proceeding to collect garbage`, `Caches are synced.*"job"`},
	}, nil
}

func (l *Lab) scheduler() (Command, error) {
	return l.schedulerCommand("kube-scheduler", Kubernetes.Path("bin", "kube-scheduler"), "")
}

func (l *Lab) coscheduler() (Command, error) {
	const profile = `profiles:
- schedulerName: %s
  plugins:
    multiPoint: {enabled: [{name: Coscheduling}], disabled: [{name: PrioritySort}]}
  pluginConfig:
  - name: Coscheduling
    args: {%s}
`
	options := l.options.Coscheduling
	args := fmt.Sprintf("podGroupBackoffSeconds: %.0f", options.PodGroupBackoff.Seconds())
	if options.PermitWaitingTime > 0 {
		args += fmt.Sprintf(", permitWaitingTimeSeconds: %.0f", options.PermitWaitingTime.Seconds())
	}
	return l.schedulerCommand(coschedulerName, Coscheduling.Path("bin", "scheduler"), fmt.Sprintf(profile, coschedulerName, args))
}

func (l *Lab) schedulerCommand(name, path, profiles string) (Command, error) {
	const config = `apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
leaderElection: {leaderElect: false}
clientConnection: {kubeconfig: %q, qps: %d, burst: %[2]d}
`
	rate := 0 // The default.
	if l.options.Unthrottled {
		rate = unlimited
	}
	file := l.sandbox.path(name + ".yaml")
	return Command{
		Name: name, Path: path, Args: []string{"--config=" + file, "--secure-port=0", "--vmodule=server=3"},
		Ready: []string{`Handlers synced`},
	}, os.WriteFile(file, []byte(fmt.Sprintf(config, l.Kubeconfig, rate)+profiles), 0o600)
}

func (l *Lab) podGroupController() (Command, error) {
	return Command{
		Name: "podgroup-controller", Path: Coscheduling.Path("bin", "controller"), Args: []string{"--metricsAddr=0", "--probeAddr=0"},
		Ready: []string{`Starting workers.*"podgroup"`},
	}, nil
}

func (l *Lab) kubeRay() (Command, error) {
	options := l.options.KubeRay
	return Command{
		Name: "kuberay", Path: options.Path("bin", "ray-operator"),
		Args: append([]string{
			"--metrics-addr=0", "--health-probe-bind-address=0", "--enable-leader-election=false",
			"--batch-scheduler=" + options.BatchScheduler, "--feature-gates=" + featureGates(options.FeatureGates),
		}, options.Args...),
		// The operator calls Ray by service name and by pod address. Through a proxy it resolves and dials neither.
		Env:   append([]string{"HTTP_PROXY=" + l.standIn.proxyURL}, options.Env...),
		Ready: []string{`RayCluster.*Starting workers`, `RayJob.*Starting workers`, `RayService.*Starting workers`},
	}, nil
}

func featureGates(gates map[string]bool) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(gates)) {
		pairs = append(pairs, fmt.Sprintf("%s=%t", name, gates[name]))
	}
	return strings.Join(pairs, ",")
}
