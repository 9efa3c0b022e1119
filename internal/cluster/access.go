package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // kubectl's auth providers
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/raysim/raysim/internal/input"
)

// InCluster is the name of the context that stands for the service account of the pod that raysim runs in.
const InCluster = "in-cluster"

// Access says which cluster and namespace to work in.
type Access struct {
	// Kubeconfig takes the place of $KUBECONFIG and ~/.kube/config.
	Kubeconfig string
	// Context and Namespace have no default, so that no run lands on whatever kubectl happens to point at.
	Context, Namespace string
	// RequestTimeout is how long the cluster may take to answer before it counts as lost.
	RequestTimeout time.Duration
	// CleanTimeout is how long deleted objects may take to go.
	CleanTimeout time.Duration
}

func (a Access) config() (*rest.Config, error) {
	if a.Context == "" || a.Namespace == "" {
		return nil, input.Errorf("a real cluster needs both --context and --namespace").
			WithMend("`kubectl config get-contexts` lists contexts; in a pod, use --context %s", InCluster)
	}
	if problems := validation.IsDNS1123Label(a.Namespace); len(problems) > 0 {
		return nil, input.Errorf("%q cannot be the name of a namespace", a.Namespace).WithMend("`kubectl get namespaces` lists them")
	}
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = a.Kubeconfig, nil
	loaded, err := rules.Load()
	if err != nil {
		return nil, input.Errorf("cannot read the kubeconfig: %v", err)
	}
	switch {
	case loaded.Contexts[a.Context] != nil:
		return clientcmd.NewNonInteractiveClientConfig(*loaded, a.Context, &clientcmd.ConfigOverrides{}, rules).ClientConfig()
	case a.Context == InCluster:
		return rest.InClusterConfig()
	}
	return nil, input.Errorf("the kubeconfig has no context %q", a.Context).WithChoices(a.Context, slices.Sorted(maps.Keys(loaded.Contexts)))
}

func (a Access) connect(ctx context.Context) (*connection, error) {
	config, err := a.config()
	if err != nil {
		return nil, err
	}
	return connect(ctx, config, a.RequestTimeout)
}

// connection is the clients of one API server.
type connection struct {
	config  *rest.Config
	typed   kubernetes.Interface
	dynamic dynamic.Interface
	// metadata reads what is not the run's.
	metadata metadata.Interface
	groups   []*restmapper.APIGroupResources
	mapper   meta.RESTMapper
	timeout  time.Duration
	// outage is the first request that the server did not answer. Informers retry those in silence.
	outage atomic.Pointer[error]
}

func connect(ctx context.Context, config *rest.Config, timeout time.Duration) (*connection, error) {
	c := &connection{config: rest.CopyConfig(config), timeout: timeout}
	c.config.UserAgent, c.config.WarningHandler = "raysim", rest.NoWarnings{}
	if c.config.QPS == 0 {
		c.config.QPS, c.config.Burst = 50, 100
	}
	watched := rest.CopyConfig(c.config)
	watched.Wrap(func(next http.RoundTripper) http.RoundTripper { return outageDetector{next, c} })
	var err error
	c.typed, err = kubernetes.NewForConfig(watched)
	if err != nil {
		return nil, err
	}
	c.dynamic, err = dynamic.NewForConfig(watched)
	if err != nil {
		return nil, err
	}
	c.metadata, err = metadata.NewForConfig(watched)
	if err != nil {
		return nil, err
	}
	ctx, cancel := c.request(ctx)
	defer cancel()
	c.groups, err = restmapper.GetAPIGroupResourcesWithContext(ctx, c.typed.Discovery())
	if err != nil {
		return nil, fmt.Errorf("cannot reach the cluster at %s: %w", config.Host, err)
	}
	c.mapper = restmapper.NewDiscoveryRESTMapper(c.groups)
	c.outage.Store(nil) // Discovery gets by without an aggregated API that is down, and so does raysim.
	return c, nil
}

func (c *connection) request(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, c.timeout)
}

// lost reports an outage. The controllers may have been cut off too, so no deadline across one means anything.
func (c *connection) lost() error {
	if err := c.outage.Load(); err != nil {
		return fmt.Errorf("lost the connection to the cluster: %w", *err)
	}
	return nil
}

// probe asks for a sign of life, since a stalled connection looks just like a quiet cluster.
func (c *connection) probe(ctx context.Context) error {
	ctx, cancel := c.request(ctx)
	defer cancel()
	if err := c.typed.Discovery().RESTClient().Get().AbsPath("/version").Do(ctx).Error(); err != nil {
		return fmt.Errorf("lost the connection to the cluster: %w", err)
	}
	return c.lost()
}

type outageDetector struct {
	next http.RoundTripper
	of   *connection
}

func (d outageDetector) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := d.next.RoundTrip(request)
	if err != nil && !errors.Is(request.Context().Err(), context.Canceled) {
		d.of.outage.CompareAndSwap(nil, &err)
	}
	return response, err
}
