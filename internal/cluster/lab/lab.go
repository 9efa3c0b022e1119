// Package lab runs a real Kubernetes control plane and its add-ons as plain processes on loopback.
//
// There are no containers. A stand-in kubelet makes a bound pod Running and Ready at once, unless a Runtime backs it
// with processes, and a stand-in dashboard answers KubeRay in Ray's place.
package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/raysim/raysim/internal/spec"
)

// startTimeout is long, since a start that takes seconds on an idle machine takes minutes on a busy one.
const startTimeout = 10 * time.Minute

// Options says what runs besides Kubernetes itself. Whatever is nil does not run.
type Options struct {
	// Gangs runs KubernetesWithGangs in place of Kubernetes, with its PodGroups on. Reset cannot change it.
	Gangs bool

	KubeRay      *KubeRayOptions
	Kueue        *KueueOptions
	Coscheduling *CoschedulingOptions
	ScaleUp      *ScaleUpOptions
	Karpenter    *spec.Karpenter
	KAI          *spec.KAI
	Volcano      bool
	// NodeLifecycle runs that controller, and with it the nodes' heartbeats.
	NodeLifecycle bool
	// EveryAPI installs the CRDs of the usual add-ons, so that Reset can start any of them.
	EveryAPI bool
	// APIs are further programs whose CRDs are installed, and which the lab does not start.
	APIs []Program
	// Kinds are those that will be applied. The large schemas of the others are left out, which saves seconds.
	Kinds []string
	// Unthrottled lifts the client rate limits of the schedulers, the controller manager and Kueue.
	Unthrottled bool
	// ExtendedResourceToleration turns that admission plugin on.
	ExtendedResourceToleration bool
	// Metrics has Kueue and KubeRay serve theirs, for Monitor. Reset cannot change it.
	Metrics bool
	// Pulls are how long some images take, or view.Never.
	Pulls map[string]time.Duration
	// Runtime returns what backs some pods with real processes. It is called before any pod exists.
	Runtime func(*Lab) (Runtime, error)
}

func (o *Options) applies(kind string) bool { return o.EveryAPI || slices.Contains(o.Kinds, kind) }

// programs lists those that are needed besides Kubernetes.
func (o *Options) programs() (programs []Program) {
	add := func(needed bool, program Program) {
		if needed || o.EveryAPI {
			programs = append(programs, program)
		}
	}
	add(o.KubeRay != nil, ptr.Deref(o.KubeRay, KubeRayOptions{Program: KubeRay}).Program)
	add(o.Kueue != nil, ptr.Deref(o.Kueue, KueueOptions{Program: Kueue}).Program)
	add(o.Coscheduling != nil, Coscheduling)
	add(o.hasGateways(), GatewayAPI)
	add(o.provisions(), ProvisioningAPI)
	add(o.Volcano, Volcano)
	add(o.ScaleUp != nil, ScaleUp)
	if o.Karpenter != nil {
		programs = append(programs, Karpenter)
	}
	if o.KAI != nil {
		programs = append(programs, KAI)
	}
	return append(programs, o.APIs...)
}

func (o *Options) hasGateways() bool { return o.applies("RayService") }

// Check says how to get the programs that are missing.
func (o *Options) Check() error {
	err := cmp.Or(Kubernetes.Check(), o.kubernetes().Check())
	for _, program := range o.programs() {
		err = cmp.Or(err, program.Check())
	}
	return err
}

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

func (l *Lab) startAPI(ctx context.Context) error {
	if err := os.Symlink(l.options.kubernetes().Path("bin"), l.sandbox.path("bin")); err != nil {
		return err
	}
	log, err := os.Create(l.sandbox.path("api.log"))
	if err != nil {
		return err
	}
	l.plane.Etcd = &envtest.Etcd{Path: l.sandbox.path("etcd"), DataDir: l.sandbox.path("data"), StartTimeout: startTimeout, Out: log, Err: log}
	l.plane.APIServer = &envtest.APIServer{
		Path: l.sandbox.path("kube-apiserver"), CertDir: l.sandbox.dir,
		StartTimeout: startTimeout, StopTimeout: time.Second, Out: log, Err: log,
	}
	err = l.hideEtcd()
	if err != nil {
		return err
	}
	l.plane.APIServer.Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		// Its estimates need a newer etcd, and fail without end.
		Set("feature-gates", "SizeBasedListCostEstimate=false").
		Set("service-cluster-ip-range", "198.18.0.0/16").
		// No controller need be there to lift a new node's not-ready taint, and none gives a namespace its service account.
		Set("disable-admission-plugins", "TaintNodesByCondition,ServiceAccount")
	if l.options.EveryAPI {
		// Such a lab holds few objects and mostly waits, and the timers of these would be most of what it costs.
		l.plane.APIServer.Configure().Set("watch-cache", "false").Set("enable-priority-and-fairness", "false")
		l.plane.Etcd.Configure().Set("heartbeat-interval", "1000").Set("election-timeout", "5000")
	}
	if l.options.Gangs {
		l.plane.APIServer.Configure().Append("feature-gates", gangsGate).
			Set("runtime-config", "scheduling.k8s.io/v1beta1=true,scheduling.k8s.io/v1alpha3=true")
	}
	if l.options.ExtendedResourceToleration {
		l.plane.APIServer.Configure().Set("enable-admission-plugins", "ExtendedResourceToleration")
	}
	if err := persist(ctx, l.plane.Start); err != nil {
		return fmt.Errorf("%w%s", err, lastWords(log.Name()))
	}
	l.Config, l.Kubeconfig, err = l.AddUser("admin", "system:masters")
	if err != nil {
		return err
	}
	l.client, err = kubernetes.NewForConfig(l.Config)
	if err != nil {
		return err
	}
	l.dynamic, err = dynamic.NewForConfig(l.Config)
	return err
}

// hideEtcd puts etcd, which takes no credentials, on sockets in the lab's folder, where other users cannot reach it.
// Its one port serves only its health, which is how envtest knows that it is up.
func (l *Lab) hideEtcd() error {
	free, err := FreeAddresses(1)
	if err != nil {
		return err
	}
	l.plane.Etcd.URL = &url.URL{Scheme: "http", Host: free[0].String()}
	// etcd wants a host and a port even here, and makes a file of that name in its working folder.
	const clients, peers = "unix://clients:0", "unix://peers:0"
	l.plane.Etcd.Configure().
		Set("listen-metrics-urls", l.plane.Etcd.URL.String()).
		Set("listen-client-urls", clients).Set("advertise-client-urls", clients).
		Set("listen-peer-urls", peers).Set("enable-grpc-gateway", "false")
	l.plane.APIServer.Configure().Set("etcd-servers", "unix://"+l.sandbox.path("clients:0"))
	return nil
}

// AddUser returns a user's configuration, and the path of a kubeconfig whose one context is "envtest".
func (l *Lab) AddUser(name string, groups ...string) (*rest.Config, string, error) {
	user, err := l.plane.AddUser(envtest.User{Name: name, Groups: groups}, &rest.Config{QPS: -1, WarningHandler: rest.NoWarnings{}})
	if err != nil {
		return nil, "", err
	}
	content, err := user.KubeConfig()
	if err != nil {
		return nil, "", err
	}
	path := l.sandbox.path(name + ".kubeconfig")
	return user.Config(), path, os.WriteFile(path, content, 0o600)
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

// StopAPIServer takes the API server down, and leaves everything else running.
func (l *Lab) StopAPIServer() {
	_ = l.plane.APIServer.Stop() // It reports having had to kill a server that waited for its watches.
}

// StartAPIServer brings the API server back, at the same address and with the same objects.
func (l *Lab) StartAPIServer(ctx context.Context) error {
	return persist(ctx, l.plane.APIServer.Start)
}

// persist tries a start several times. A port may not be free yet, and a starved API server gives itself up after a minute.
func persist(ctx context.Context, start func() error) error {
	var err error
	_ = wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Duration: time.Second, Steps: 5}, func(context.Context) (bool, error) {
		err = start()
		return err == nil, nil
	})
	return errors.Join(err, ctx.Err())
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
