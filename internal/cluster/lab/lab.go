// Package lab runs a real Kubernetes control plane and its add-ons as plain processes on loopback.
//
// There are no containers. A stand-in kubelet makes a bound pod Running and Ready at once, unless a Runtime backs it
// with processes, and a stand-in dashboard answers KubeRay in Ray's place.
package lab

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// startTimeout is long, since a start that takes seconds on an idle machine takes minutes on a busy one.
const startTimeout = 10 * time.Minute

// Lab is a running control plane.
type Lab struct {
	// Config and the file at Kubeconfig are an administrator's.
	Config     *rest.Config
	Kubeconfig string

	options                      Options
	sandbox                      *sandbox
	plane                        envtest.ControlPlane
	client                       kubernetes.Interface
	dynamic                      dynamic.Interface
	kueueWebhook, volcanoWebhook webhook
	metrics                      metricsAddresses
	standIn                      *standIn
	kubelet                      *kubelet
	routes                       cache.Store
	runtime                      Runtime
	nodes                        *nodes
	running                      map[string]*controller

	stop       context.CancelFunc
	background sync.WaitGroup
}

// Start returns a lab whose controllers are all at work. The context covers only the start.
func Start(ctx context.Context, options Options) (*Lab, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	ctrllog.SetLogger(logr.Discard())
	box, err := newSandbox()
	if err != nil {
		return nil, err
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	l := &Lab{options: options, sandbox: box, running: map[string]*controller{}, stop: stop}

	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	// envtest cannot be cancelled, but it gives up when its programs die.
	defer context.AfterFunc(ctx, func() { box.cut(); stop() })()
	for _, stage := range []func() error{
		func() error { return l.startAPI(ctx) },
		func() error { return l.installAPIs(ctx) },
		func() error { return l.startNodeSide(life) },
		l.chooseMetricsAddresses,
		func() error { return l.startControllers(ctx) },
	} {
		if err := stage(); err != nil {
			l.Close()
			return nil, fmt.Errorf("starting the lab: %w", errors.Join(ctx.Err(), err))
		}
	}
	return l, nil
}

// Dir is the lab's folder, which goes when the lab does.
func (l *Lab) Dir() string { return l.sandbox.dir }

// Spawn runs one more program, for a Runtime.
func (l *Lab) Spawn(command Command) (*Process, error) { return l.sandbox.spawn(command) }

// SpawnInTurn runs more programs, each once the one before is at work. They end with the lab.
func (l *Lab) SpawnInTurn(ctx context.Context, commands ...Command) error {
	for _, command := range commands {
		process, err := l.Spawn(command)
		if err == nil {
			err = process.AwaitReady(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Err reports a controller that has ended, after which the lab's answers mean nothing.
func (l *Lab) Err() error {
	for _, c := range l.running {
		if err := c.process.Err(); err != nil {
			return fmt.Errorf("the lab's %w", err)
		}
	}
	return nil
}

// Close ends every process and removes every file of the lab.
func (l *Lab) Close() {
	l.stop()
	l.background.Wait()
	l.sandbox.cut()
	for _, c := range l.running {
		<-c.process.exited
	}
	_ = l.plane.Stop() // This only waits, for processes that are being killed.
	l.sandbox.remove()
}
