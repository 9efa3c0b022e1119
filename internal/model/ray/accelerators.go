package ray

import (
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const assumedAccelerator = "ray.acceleratorType"

// productLabels are those by which clouds and NVIDIA's feature discovery name a machine's GPUs.
var productLabels = []string{
	"nvidia.com/gpu.product", "cloud.google.com/gke-accelerator", "karpenter.k8s.aws/instance-gpu-name",
	"eks.amazonaws.com/instance-gpu-name", "k8s.amazonaws.com/accelerator", "karpenter.azure.com/sku-gpu-name",
}

func productIn(labels map[string]string) string {
	for _, key := range productLabels {
		if product := serveconfig.AcceleratorIn(labels[key]); product != "" {
			return product
		}
	}
	return ""
}

func isAccelerator(resource string) bool {
	return strings.HasPrefix(resource, serveconfig.AcceleratorPrefix)
}

// detects reports whether a raylet may find an accelerator's resource on its machine, of which the labels may tell the product.
// Ray takes one word of a GPU's name, so it never finds a size such as A100-80G.
func detects(resource string, has view.RayResources, product string) bool {
	wanted := strings.TrimPrefix(resource, serveconfig.AcceleratorPrefix)
	switch {
	case strings.HasPrefix(wanted, "TPU-"):
		return has["TPU"] > 0
	case has[view.RayGPU] == 0 || strings.HasPrefix(wanted, "A100-"):
		return false
	case product != "":
		return product == wanted
	}
	return !slices.ContainsFunc(has.Names(), isAccelerator)
}

// noteAccelerators has the nodes look for the types that an actor's bundles ask for. The autoscaler's node types never learn of them.
func (c *cluster) noteAccelerators(bundles []view.RayResources) {
	for _, name := range bundles[0].Names() {
		if !isAccelerator(name) || slices.Contains(c.object.Ray.Accelerators, name) {
			continue
		}
		c.object.Ray.Accelerators = append(c.object.Ray.Accelerators, name)
		for pod := range c.object.Pods() {
			n := c.model.nodes[pod]
			detected := n != nil && n.total != nil && n.detectAccelerator(name)
			if detected {
				n.total.add(c.index(name), one)
				n.free.add(c.index(name), one)
				n.note()
			}
		}
	}
}

// detectAccelerator gives a node the resource of a type, unless it has that already or its GPUs are of another.
func (n *node) detectAccelerator(name string) bool {
	c, product := n.cluster, productIn(n.pod.Spec.NodeSelector)
	if machine := n.pod.Status.Node; product == "" && machine != nil {
		product = productIn(machine.Labels)
	}
	group := c.object.Spec.Group(n.pod.Ray.Group)
	if n.Resources[name] > 0 || group == nil || !detects(name, NodeResources(group), product) {
		return false
	}
	if product == "" {
		c.api.Assume(metrics.Assumption{
			Name: assumedAccelerator, Value: "as asked",
			Message: "no label tells which accelerators the machines have, so Ray is taken to find the accelerator_type that is asked for",
		})
	}
	n.Resources = maps.Clone(n.Resources)
	n.Resources[name] = 1
	return true
}

// Undeclared is an accelerator's resource that a bundle needs and no worker group declares, or "". The autoscaler adds no worker for it.
func Undeclared(cluster *view.RayClusterSpec, bundle view.RayResources) string {
	for _, name := range bundle.Names() {
		declares := func(group view.RayGroup) bool {
			return len(group.Template.Spec.Containers) > 0 && NodeResources(&group)[name] > 0
		}
		if isAccelerator(name) && !slices.ContainsFunc(cluster.Workers, declares) {
			return name
		}
	}
	return ""
}

// MayDetect reports whether some group's pods may find an accelerator's resource, as far as the manifest tells.
func MayDetect(cluster *view.RayClusterSpec, name string) bool {
	return slices.ContainsFunc(offersOf(cluster), func(o podOffer) bool {
		return o.resources[name] > 0 || detects(name, o.resources, productIn(o.group.Template.Spec.NodeSelector))
	})
}

// otherAccelerator is a type that an actor needs and the workers do not have, or "".
func otherAccelerator(c *view.RayCluster, needs view.RayResources) string {
	name := Undeclared(&c.Spec, needs)
	if !slices.Contains(c.Ray.Accelerators, name) {
		return ""
	}
	var found, gpus float64
	for pod := range c.Pods() {
		if pod.Ray.Raylet != nil && pod.Ray.Joined {
			found, gpus = found+pod.Ray.Raylet.Resources[name], gpus+pod.Ray.Raylet.Resources[view.RayGPU]
		}
	}
	if found == 0 && gpus > 0 || !MayDetect(&c.Spec, name) {
		return name
	}
	return ""
}

// AcceleratorUndeclared is for lint too.
var AcceleratorUndeclared = codes.New("accelerator-undeclared", diagnose.Blocks,
	"The autoscaler adds no worker for an accelerator type that no group declares.")

func tellUndeclared(q *diagnose.Inquiry, c *view.RayCluster, needs view.RayResources) bool {
	name := Undeclared(&c.Spec, needs)
	if !slices.Contains(c.Ray.Accelerators, name) {
		return false
	}
	q.Add(AcceleratorUndeclared,
		"the autoscaler adds no worker for it, as no group declares %s, which Ray finds only on a worker that runs", name)
	q.Offer(fix.On(c, Roomier(needs)))
	return true
}
