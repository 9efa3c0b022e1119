package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
)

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
