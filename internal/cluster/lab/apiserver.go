package lab

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"time"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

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

// StopAPIServer takes the API server down, and leaves everything else running.
func (l *Lab) StopAPIServer() {
	_ = l.plane.APIServer.Stop() // It reports having had to kill a server that waited for its watches.
}

// StartAPIServer brings the API server back, at the same address and with the same objects.
func (l *Lab) StartAPIServer(ctx context.Context) error {
	return persist(ctx, l.plane.APIServer.Start)
}
