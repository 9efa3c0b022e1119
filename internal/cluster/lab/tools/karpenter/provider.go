package main

import (
	"context"
	"encoding/json"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kwok "sigs.k8s.io/karpenter/kwok/cloudprovider"
	v1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/scheduling"
)

// instanceType is the lab's. A price of 0 means that it is not offered so.
type instanceType struct {
	Name                string
	Labels              map[string]string
	Capacity, Reserved  corev1.ResourceList
	Zones               []string
	OnDemand, SpotPrice float64
}

func (t instanceType) convert() *cloudprovider.InstanceType {
	if _, stated := t.Capacity[corev1.ResourcePods]; !stated {
		t.Capacity[corev1.ResourcePods] = resource.MustParse("110")
	}
	converted := &cloudprovider.InstanceType{
		Name: t.Name, Requirements: scheduling.NewLabelRequirements(t.Labels), Capacity: t.Capacity,
		Overhead: &cloudprovider.InstanceTypeOverhead{KubeReserved: t.Reserved},
	}
	var offered []string
	for capacityType, price := range map[string]float64{v1.CapacityTypeOnDemand: t.OnDemand, v1.CapacityTypeSpot: t.SpotPrice} {
		for i := 0; price > 0 && i < len(t.Zones); i++ {
			labels := map[string]string{v1.CapacityTypeLabelKey: capacityType, corev1.LabelTopologyZone: t.Zones[i]}
			offering := &cloudprovider.Offering{Requirements: scheduling.NewLabelRequirements(labels), Price: price, Available: true}
			converted.Offerings, offered = append(converted.Offerings, offering), append(offered, capacityType)
		}
	}
	converted.Requirements.Add(
		scheduling.NewRequirement(v1.CapacityTypeLabelKey, corev1.NodeSelectorOpIn, offered...),
		scheduling.NewRequirement(corev1.LabelTopologyZone, corev1.NodeSelectorOpIn, t.Zones...))
	return converted
}

// capacities are by instance type. The kwok provider reports a claim's requests in their place, which no limit could be held against.
type capacities map[string]corev1.ResourceList

// provider is the kwok provider, with nodes that are Ready and have their instance type's capacity.
type provider struct {
	*kwok.CloudProvider
	capacities capacities
}

func newProvider(ctx context.Context, api client.Client, path string) (*provider, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var written []instanceType
	err = json.Unmarshal(text, &written)
	all := capacities{}
	var converted []*cloudprovider.InstanceType
	for _, t := range written {
		converted, all[t.Name] = append(converted, t.convert()), t.Capacity
		for key := range t.Labels {
			v1.WellKnownLabels.Insert(key)
		}
	}
	// A provider says of each type which of its labels that lacks.
	for _, t := range converted {
		for _, other := range written {
			for key := range other.Labels {
				if !t.Requirements.Has(key) {
					t.Requirements.Add(scheduling.NewRequirement(key, corev1.NodeSelectorOpDoesNotExist))
				}
			}
		}
	}
	return &provider{kwok.NewCloudProvider(ctx, registrar{api, all}, converted), all}, err
}

func (p *provider) Create(ctx context.Context, claim *v1.NodeClaim) (*v1.NodeClaim, error) {
	created, err := p.CloudProvider.Create(ctx, claim)
	if err == nil {
		created.Status.Capacity = p.capacities[created.Labels[corev1.LabelInstanceTypeStable]]
	}
	return created, err
}

// registrar is the client with which the provider creates a Node, as a kubelet would.
type registrar struct {
	client.Client
	capacities capacities
}

func (r registrar) Create(ctx context.Context, obj client.Object, options ...client.CreateOption) error {
	if node, isNode := obj.(*corev1.Node); isNode {
		node = node.DeepCopy()
		node.Status.Capacity = r.capacities[node.Labels[corev1.LabelInstanceTypeStable]]
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
		obj = node
	}
	return r.Client.Create(ctx, obj, options...)
}
