// Package all lists the components, and joins their parts for the packages that know none of them.
package all

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/apiserver"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/model/clusterautoscaler"
	"github.com/raysim/raysim/internal/model/gangscheduling"
	"github.com/raysim/raysim/internal/model/gitops"
	"github.com/raysim/raysim/internal/model/kai"
	"github.com/raysim/raysim/internal/model/karpenter"
	"github.com/raysim/raysim/internal/model/kubelet"
	"github.com/raysim/raysim/internal/model/kuberay"
	"github.com/raysim/raysim/internal/model/kueue"
	"github.com/raysim/raysim/internal/model/nodelifecycle"
	"github.com/raysim/raysim/internal/model/provisioning"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/model/scheduler"
	"github.com/raysim/raysim/internal/model/serve"
	"github.com/raysim/raysim/internal/model/volcano"
	"github.com/raysim/raysim/internal/model/workloads"
	"github.com/raysim/raysim/internal/model/yunikorn"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/spec"
)

// Components are in the order in which they are asked.
var Components = []*model.Component{
	apiserver.Component(),
	kubelet.Component(),
	workloads.Component(),
	kuberay.Component(),
	ray.Component(),
	serve.Component(),
	kueue.Component(),
	gangscheduling.Component(),
	scheduler.Component(),
	volcano.Component(),
	kai.Component(),
	yunikorn.Component(),
	clusterautoscaler.Component(),
	provisioning.Component(),
	karpenter.Component(),
	cloud.Component(),
	nodelifecycle.Component(),
	gitops.Component(),
}

// The components' parts of each sort.
var (
	Kinds      = convert.NewCatalog(gather(func(c *model.Component) *convert.Part { return &c.API })...)
	Explainers = gather(func(c *model.Component) *diagnose.Explainer { return &c.Explainer })
	Lint       = lint.Parts(gather(func(c *model.Component) *lint.Part { return c.Lint }))
	Queueing   = gather(func(c *model.Component) *model.Queueing {
		if c.Queueing == nil {
			return nil
		}
		return &c.Queueing
	})
	Provisioning = gather(func(c *model.Component) *model.Provisioning {
		if c.Provisioning == nil {
			return nil
		}
		return &c.Provisioning
	})
)

// What Ray makes of a cluster's spec, by which `init` sizes its work.
var (
	RayResources   = ray.NodeResources
	RayRoom        = ray.Room
	RayIdleTimeout = ray.LongestIdleTimeout
)

func init() {
	for _, c := range Components {
		secret.LeaveAnnotations(c.API.Annotations...)
	}
}

func gather[T any](part func(*model.Component) *T) (parts []T) {
	for _, c := range Components {
		if p := part(c); p != nil {
			parts = append(parts, *p)
		}
	}
	return parts
}

// Codes lists the kinds of link in a cause: first the shared ones, and then each component's.
func Codes() diagnose.Codes {
	codes := slices.Clone(diagnose.Shared)
	for _, c := range Components {
		codes = append(codes, c.Codes...)
	}
	return codes
}

// Features lists all that differs between the releases that are modelled.
func Features() (features feature.List) {
	for _, c := range Components {
		features = append(features, c.Features...)
	}
	return features
}

// Claims lists where any controller acts for an API object.
func Claims(obj metav1.Object, versions feature.Versions) rules.Claims {
	var claims rules.Claims
	for _, c := range Components {
		if c.Claims != nil {
			c.Claims(&claims, obj, versions)
		}
	}
	return claims
}

// Detect sets an environment up for the schedulers and gates that manifests show to be there.
func Detect(manifests spec.Manifests, env *spec.Environment) {
	for _, c := range Components {
		for _, m := range manifests {
			if c.Detect != nil && m.Object != nil {
				c.Detect(m, env)
			}
		}
	}
}

// Fact is what recordings say of an object, or nil.
func Fact(obj convert.APIObject) *model.Fact {
	for _, c := range Components {
		if c.Fact == nil {
			continue
		}
		if fact := c.Fact(obj); fact != nil {
			return fact
		}
	}
	return nil
}

// Parts lists all that a random scenario may be about.
func Parts() (parts []model.Part) {
	for _, c := range Components {
		parts = append(parts, c.Parts...)
	}
	return parts
}

// Queued reports whether an object, as it is written, goes to a queue.
func Queued(m *spec.Manifest) bool {
	return m.Object != nil && slices.ContainsFunc(Queueing, func(q model.Queueing) bool { return q.Queued(m) })
}

// Provider is the component that brings an API group, or nil.
func Provider(group string) *model.Component {
	for _, c := range Components {
		if slices.ContainsFunc(c.API.Kinds, func(m *convert.Mapping) bool { return m.GVK.Group == group }) {
			return c
		}
	}
	return nil
}

// Needed lists the components that bring the kind of one of the manifests, or that queue it.
func Needed(manifests spec.Manifests) []*model.Component {
	return slices.DeleteFunc(slices.Clone(Components), func(c *model.Component) bool {
		return !slices.ContainsFunc(manifests, func(m *spec.Manifest) bool {
			return Provider(m.GVK.Group) == c || m.Object != nil && c.Queueing != nil && c.Queueing.Queued(m)
		})
	})
}
