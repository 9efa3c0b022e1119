// Command karpenter runs Karpenter's controllers against the lab, with the kwok provider.
//
// Karpenter's own kwok command listens on every interface, and this one listens on none.
package main

import (
	"context"
	"errors"
	"log"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	kwok "sigs.k8s.io/karpenter/kwok/options"
	v1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/controllers"
	"sigs.k8s.io/karpenter/pkg/controllers/nodeoverlay"
	"sigs.k8s.io/karpenter/pkg/controllers/state"
	"sigs.k8s.io/karpenter/pkg/events"
	"sigs.k8s.io/karpenter/pkg/operator/injection"
	"sigs.k8s.io/karpenter/pkg/operator/options"
)

func main() {
	log.Fatal(run(injection.WithOptionsOrDie(context.Background(), options.Injectables...)))
}

func run(ctx context.Context) error {
	ctrl.SetLogger(zap.New(zap.UseDevMode(true)))
	config := ctrl.GetConfigOrDie()
	config.QPS, config.Burst = float32(options.FromContext(ctx).KubeClientQPS), options.FromContext(ctx).KubeClientBurst
	manager, err := ctrl.NewManager(config, ctrl.Options{
		Metrics: server.Options{BindAddress: "0"}, BaseContext: func() context.Context { return ctx },
	})
	if err != nil {
		return err
	}
	err = addIndexes(ctx, manager.GetFieldIndexer())
	if err != nil {
		return err
	}
	api, now := manager.GetClient(), clock.RealClock{}
	cloud, err := newProvider(ctx, api, kwok.FromContext(ctx).InstanceTypesFilePath)
	if err != nil {
		return err
	}
	recorder := events.NewRecorder(manager.GetEventRecorderFor("karpenter")) //nolint:staticcheck // Karpenter takes no other.
	cluster := state.NewCluster(now, api, cloud)
	for _, c := range controllers.NewControllers(ctx, manager, now, api, recorder, cloud, cloud, cluster, nodeoverlay.NewInstanceTypeStore()) {
		err = errors.Join(err, c.Register(ctx, manager))
	}
	if err != nil {
		return err
	}
	return manager.Start(ctx)
}

// addIndexes adds those by which the controllers list objects.
func addIndexes(ctx context.Context, indexer client.FieldIndexer) error {
	err := errors.Join(
		index(ctx, indexer, "spec.nodeName", func(p *corev1.Pod) string { return p.Spec.NodeName }),
		index(ctx, indexer, "spec.providerID", func(n *corev1.Node) string { return n.Spec.ProviderID }),
		index(ctx, indexer, "spec.nodeName", func(a *storagev1.VolumeAttachment) string { return a.Spec.NodeName }),
		index(ctx, indexer, "status.providerID", func(c *v1.NodeClaim) string { return c.Status.ProviderID }),
	)
	for name, part := range map[string]func(*v1.NodeClassReference) string{
		"group": func(r *v1.NodeClassReference) string { return r.Group },
		"kind":  func(r *v1.NodeClassReference) string { return r.Kind },
		"name":  func(r *v1.NodeClassReference) string { return r.Name },
	} {
		err = errors.Join(err,
			index(ctx, indexer, "spec.nodeClassRef."+name, func(c *v1.NodeClaim) string { return part(c.Spec.NodeClassRef) }),
			index(ctx, indexer, "spec.template.spec.nodeClassRef."+name, func(p *v1.NodePool) string {
				return part(p.Spec.Template.Spec.NodeClassRef)
			}))
	}
	return err
}

func index[T any, P interface {
	*T
	client.Object
}](ctx context.Context, indexer client.FieldIndexer, field string, value func(P) string) error {
	return indexer.IndexField(ctx, P(new(T)), field, func(obj client.Object) []string { return []string{value(obj.(P))} })
}
