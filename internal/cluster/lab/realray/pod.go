package realray

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/cluster/lab"
)

// restartDelay is the kubelet's first back-off.
const restartDelay = 10 * time.Second

// rayPod is one pod's processes.
type rayPod struct {
	*backend
	*corev1.Pod
	network *network
	ip      netip.Addr
	// dir is what its containers see as /run.
	dir string
}

// Run implements lab.Runtime.
func (b *backend) Run(ctx context.Context, pod *corev1.Pod, report func(lab.PodState)) error {
	n, ip, err := b.join(pod)
	if err == nil {
		defer b.leave(pod, n, ip)
		p := &rayPod{backend: b, Pod: pod, network: n, ip: ip, dir: filepath.Join(b.lab.Dir(), string(pod.UID))}
		defer os.RemoveAll(p.dir)
		err = p.run(ctx, report)
	}
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(b.notices, "pod %s failed: %v\n", pod.Name, err)
	}
	return err
}

func (p *rayPod) run(ctx context.Context, report func(lab.PodState)) error {
	if err := p.furnish(ctx); err != nil {
		return err
	}
	for _, container := range p.Spec.InitContainers {
		if err := p.runContainer(ctx, &container); err != nil {
			return err
		}
	}
	// Unlike a kubelet, it ends the pod with its first container that is not restarted. KubeRay would replace it anyway.
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	var containers sync.WaitGroup
	for _, container := range p.Spec.Containers {
		containers.Go(func() { end(p.keepRunning(ctx, &container)) })
	}
	p.watchReadiness(ctx, func(ready bool) { report(lab.PodState{IP: p.ip.String(), Ready: ready}) })
	containers.Wait()
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (p *rayPod) keepRunning(ctx context.Context, container *corev1.Container) error {
	for {
		err := p.runContainer(ctx, container)
		if _, exited := errors.AsType[exit](err); !exited || p.Spec.RestartPolicy == corev1.RestartPolicyNever {
			return err
		}
		fmt.Fprintf(p.notices, "pod %s: %v\n", p.Name, err)
		if !sleep(ctx, restartDelay) {
			return nil
		}
	}
}

// exit is a container's bad end. It does not quote the log, which may hold the values of variables.
type exit struct{ container, log string }

func (e exit) Error() string {
	return fmt.Sprintf("container %s ended; while the lab runs, its output is in %s", e.container, e.log)
}

func (p *rayPod) runContainer(ctx context.Context, container *corev1.Container) error {
	env, command, err := p.resolve(ctx, container)
	if err != nil {
		return fmt.Errorf("container %s: %w", container.Name, err)
	}
	name := p.Name + "." + container.Name
	contained := []string{"unshare", "--mount", "--uts", filepath.Join(p.dir, "bin", "contain"), p.dir, p.Name}
	process, err := p.lab.Spawn(p.network.enter(name, env, append(contained, command...)...))
	if err != nil {
		return err
	}
	select {
	case <-process.Exited():
	case <-ctx.Done():
		defer context.AfterFunc(p.life, func() { process.Stop(0) })()
		process.Stop(seconds(ptr.Deref(p.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)))
		return ctx.Err()
	}
	if process.Err() != nil {
		return exit{container.Name, filepath.Join(p.lab.Dir(), name+".log")}
	}
	return nil
}

// watchReadiness runs the Ray container's probe as a kubelet would, until the context ends.
func (p *rayPod) watchReadiness(ctx context.Context, report func(ready bool)) {
	container := &p.Spec.Containers[0]
	probe := container.ReadinessProbe
	report(probe == nil)
	if probe == nil {
		<-ctx.Done()
		return
	}
	ready, streak := false, int32(0)
	for pause := seconds(probe.InitialDelaySeconds); sleep(ctx, pause); {
		began, needed := time.Now(), probe.SuccessThreshold
		if ready {
			needed = probe.FailureThreshold
		}
		streak++
		if p.passes(container, probe) == ready {
			streak = 0
		} else if streak >= needed {
			ready, streak = !ready, 0
			report(ready)
		}
		pause = seconds(probe.PeriodSeconds) - time.Since(began)
	}
}

func (p *rayPod) passes(container *corev1.Container, probe *corev1.Probe) bool {
	var command []string
	switch {
	case probe.Exec != nil:
		command = append(command, probe.Exec.Command...)
	case probe.HTTPGet != nil:
		url := fmt.Sprintf("http://localhost:%s/%s", &probe.HTTPGet.Port, strings.TrimPrefix(probe.HTTPGet.Path, "/"))
		command = []string{"wget", "--tries=1", "-qO-", url}
	default:
		return true
	}
	for i := range command {
		command[i] = strings.ReplaceAll(command[i], fmt.Sprint("localhost:", defaultAgentPort), fmt.Sprint("localhost:", p.agentPort()))
	}
	process, err := p.lab.Spawn(p.network.enter(p.Name+".probe", []string{"PATH=" + searchPath()}, command...))
	if err != nil {
		return false
	}
	select {
	case <-process.Exited():
	case <-time.After(seconds(probe.TimeoutSeconds)):
		process.Stop(0)
	}
	return process.Err() == nil
}

func seconds[T int32 | int64](n T) time.Duration { return time.Duration(n) * time.Second }

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
