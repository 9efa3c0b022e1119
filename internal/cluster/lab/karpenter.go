package lab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/raysim/raysim/internal/spec"
)

// NodeClass is the reference that every NodePool of the lab must have, since its provider knows no other class.
var NodeClass = map[string]string{"group": "karpenter.kwok.sh", "kind": "KWOKNodeClass", "name": "default"}

// instanceType is one as tools/karpenter reads it.
type instanceType struct {
	Name                string
	Labels              map[string]string
	Capacity, Reserved  corev1.ResourceList
	Zones               []string
	OnDemand, SpotPrice float64
}

func (l *Lab) karpenter() ([]*controller, error) {
	settings := l.options.Karpenter
	if settings == nil {
		return nil, nil
	}
	var all []instanceType
	for _, t := range settings.InstanceTypes {
		own := instanceType{
			Name: t.Name, Labels: t.AllLabels(), Capacity: t.Resources.List(), Zones: settings.Zones,
			OnDemand: t.PricePerHour, SpotPrice: t.SpotPricePerHour,
		}
		if t.Reserved != nil {
			own.Reserved = t.Reserved.List()
		}
		if len(own.Zones) == 0 {
			own.Zones = spec.DefaultZones
		}
		all = append(all, own)
	}
	const name = "karpenter"
	config, err := json.Marshal(all)
	return []*controller{{config: string(config), remembers: true, Command: Command{
		Name: name, Path: Karpenter.Path("bin", name),
		Ready: []string{`Starting workers.*"provisioner"`, `Starting workers.*"nodepool.readiness"`},
		Args: []string{
			"--instance-types-file-path=" + l.configFile(name), "--disable-cluster-state-observability",
			fmt.Sprint("--batch-idle-duration=", settings.BatchIdleDuration), fmt.Sprint("--batch-max-duration=", settings.BatchMaxDuration),
			fmt.Sprint("--feature-gates=SpotToSpotConsolidation=", settings.FeatureGates.SpotToSpotConsolidation),
		},
	}}}, err
}

// prepareKarpenter makes the node class, and takes away the machines that the last trial's NodePools have left.
func (l *Lab) prepareKarpenter(ctx context.Context) error {
	const class = "{apiVersion: %s/v1alpha1, kind: %s, metadata: {name: %s}}"
	err := client.IgnoreAlreadyExists(l.Create(ctx, fmt.Sprintf(class, NodeClass["group"], NodeClass["kind"], NodeClass["name"])))
	claims := schema.GroupVersionResource{Group: "karpenter.sh", Version: "v1", Resource: "nodeclaims"}
	for _, resource := range []schema.GroupVersionResource{claims, corev1.SchemeGroupVersion.WithResource("nodes")} {
		err = errors.Join(err, l.purge(ctx, resource, "karpenter.sh/nodepool"))
	}
	return err
}

// purge deletes the objects that have a label, past their finalizers.
func (l *Lab) purge(ctx context.Context, resource schema.GroupVersionResource, label string) error {
	objects := l.dynamic.Resource(resource)
	list, err := objects.List(ctx, metav1.ListOptions{LabelSelector: label})
	for i := 0; err == nil && i < len(list.Items); i++ {
		name := list.Items[i].GetName()
		err = objects.Delete(ctx, name, metav1.DeleteOptions{})
		if err == nil {
			_, err = objects.Patch(ctx, name, types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`), metav1.PatchOptions{})
		}
		err = client.IgnoreNotFound(err)
	}
	return err
}
