package lab

import (
	"fmt"
	"time"
)

const (
	schedulerName   = "kube-scheduler"
	coschedulerName = "scheduler-plugins-scheduler"
	// unlimited is a rate of requests a second that no component here reaches.
	unlimited = 10000
	gangsGate = "GenericWorkload=true"
)

func (o *Options) kubernetes() Program {
	if o.Gangs {
		return KubernetesWithGangs
	}
	return Kubernetes
}

func (l *Lab) controllerManager() *controller {
	// Taint eviction relies on an index of pods that only daemonset and the node lifecycle controller make.
	controllers := "garbagecollector,job,ttl-after-finished,replicaset,deployment,statefulset,daemonset,resourcequota," +
		"disruption,taint-eviction-controller,podgc,namespace,endpointslice"
	if l.options.NodeLifecycle {
		controllers += ",nodelifecycle"
	}
	args := []string{"--kubeconfig=" + l.Kubeconfig, "--secure-port=0", "--leader-elect=false", "--controllers=" + controllers}
	ready := []string{`Proceeding to collect garbage`, `Caches are synced.*"job"`}
	if l.options.Gangs {
		// That release does not say whose caches are synced.
		args, ready = append(args, "--controllers=podgroup-protection-controller", "--feature-gates="+gangsGate), ready[:1]
	}
	if l.options.Unthrottled {
		args = append(args, fmt.Sprint("--kube-api-qps=", unlimited), fmt.Sprint("--kube-api-burst=", unlimited))
	}
	return &controller{Command: Command{
		Name: "kube-controller-manager", Path: l.options.kubernetes().Path("bin", "kube-controller-manager"), Args: args, Ready: ready,
	}}
}

func (l *Lab) scheduler() *controller {
	c := l.schedulerWith(schedulerName, l.options.kubernetes().Path("bin", schedulerName), "")
	if l.options.Gangs {
		c.Args = append(c.Args, "--feature-gates="+gangsGate)
	}
	return c
}

// SchedulerCPU is the CPU time that kube-scheduler has used so far. It needs Linux's /proc.
func (l *Lab) SchedulerCPU() (time.Duration, error) { return l.running[schedulerName].process.cpu() }

func (l *Lab) coscheduler() *controller {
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
	c := l.schedulerWith(coschedulerName, Coscheduling.Path("bin", "scheduler"), fmt.Sprintf(profile, coschedulerName, args))
	c.remembers = true
	return c
}

func (l *Lab) schedulerWith(name, path, profiles string) *controller {
	const config = `apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
leaderElection: {leaderElect: false}
clientConnection: {kubeconfig: %q, qps: %d, burst: %[2]d}
`
	rate := 0 // The default.
	if l.options.Unthrottled {
		rate = unlimited
	}
	return &controller{config: fmt.Sprintf(config, l.Kubeconfig, rate) + profiles, Command: Command{
		Name: name, Path: path, Args: []string{"--config=" + l.configFile(name), "--secure-port=0", "--vmodule=server=3"},
		Ready: []string{`Handlers synced`},
	}}
}

func podGroupController() *controller {
	return &controller{Command: Command{
		Name: "podgroup-controller", Path: Coscheduling.Path("bin", "controller"), Args: []string{"--metricsAddr=0", "--probeAddr=0"},
		Ready: []string{`Starting workers.*"podgroup"`},
	}}
}

// CoschedulingOptions are the plugin's settings. Zero leaves a default in place.
type CoschedulingOptions struct {
	PermitWaitingTime, PodGroupBackoff time.Duration
}
