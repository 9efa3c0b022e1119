package cluster

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // kubectl's auth providers
	"k8s.io/client-go/rest"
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
