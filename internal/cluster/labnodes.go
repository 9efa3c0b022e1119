package cluster

import (
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	quantity "k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// poolAnnotation names the pool of a node of the lab.
const poolAnnotation = "raysim/pool"

func (w *world) addPools(ctx context.Context) error {
	var last *object
	w.noteWritten(nodes) // Cluster Autoscaler makes some too.
	for _, pool := range w.scenario.Environment.NodePools {
		for i := range pool.Count {
			content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(poolNode(&pool, i))
			if err != nil {
				return err
			}
			node := &object{Object: content}
			w.stamp(node)
			last, err = w.create(ctx, nodes, node)
			if err != nil {
				return err
			}
		}
	}
	if last == nil {
		return nil
	}
	return w.awaitWrite(ctx, last)
}

func poolNode(pool *spec.NodePool, index int) *corev1.Node {
	name := fmt.Sprintf("%s-%d", pool.Name, index)
	node := &corev1.Node{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Node"},
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Labels: map[string]string{corev1.LabelHostname: name},
			Annotations: map[string]string{poolAnnotation: pool.Name},
		},
		Spec: corev1.NodeSpec{Taints: pool.Taints},
	}
	maps.Copy(node.Labels, pool.Labels)
	node.Status.Allocatable = pool.Resources.List()
	if pool.Resources.Get(corev1.ResourcePods) == 0 {
		node.Status.Allocatable[corev1.ResourcePods] = *quantity.NewQuantity(view.DefaultMaxPods, quantity.DecimalSI)
	}
	node.Status.Capacity = node.Status.Allocatable
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue, LastHeartbeatTime: metav1.Now()}}
	return node
}
