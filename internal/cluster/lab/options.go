package lab

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/spec"
)

// Options says what runs besides Kubernetes itself. Whatever is nil does not run.
type Options struct {
	// Gangs runs KubernetesWithGangs in place of Kubernetes, with its PodGroups on. Reset cannot change it.
	Gangs bool

	KubeRay      *KubeRayOptions
	Kueue        *KueueOptions
	Coscheduling *CoschedulingOptions
	ScaleUp      *ScaleUpOptions
	Karpenter    *spec.Karpenter
	KAI          *spec.KAI
	Volcano      bool
	// NodeLifecycle runs that controller, and with it the nodes' heartbeats.
	NodeLifecycle bool
	// EveryAPI installs the CRDs of the usual add-ons, so that Reset can start any of them.
	EveryAPI bool
	// APIs are further programs whose CRDs are installed, and which the lab does not start.
	APIs []Program
	// Kinds are those that will be applied. The large schemas of the others are left out, which saves seconds.
	Kinds []string
	// Unthrottled lifts the client rate limits of the schedulers, the controller manager and Kueue.
	Unthrottled bool
	// ExtendedResourceToleration turns that admission plugin on.
	ExtendedResourceToleration bool
	// Metrics has Kueue and KubeRay serve theirs, for Monitor. Reset cannot change it.
	Metrics bool
	// Pulls are how long some images take, or view.Never.
	Pulls map[string]time.Duration
	// Runtime returns what backs some pods with real processes. It is called before any pod exists.
	Runtime func(*Lab) (Runtime, error)
}

func (o *Options) applies(kind string) bool { return o.EveryAPI || slices.Contains(o.Kinds, kind) }

// programs lists those that are needed besides Kubernetes.
func (o *Options) programs() (programs []Program) {
	add := func(needed bool, program Program) {
		if needed || o.EveryAPI {
			programs = append(programs, program)
		}
	}
	add(o.KubeRay != nil, ptr.Deref(o.KubeRay, KubeRayOptions{Program: KubeRay}).Program)
	add(o.Kueue != nil, ptr.Deref(o.Kueue, KueueOptions{Program: Kueue}).Program)
	add(o.Coscheduling != nil, Coscheduling)
	add(o.hasGateways(), GatewayAPI)
	add(o.provisions(), ProvisioningAPI)
	add(o.Volcano, Volcano)
	add(o.ScaleUp != nil, ScaleUp)
	if o.Karpenter != nil {
		programs = append(programs, Karpenter)
	}
	if o.KAI != nil {
		programs = append(programs, KAI)
	}
	return append(programs, o.APIs...)
}

func (o *Options) hasGateways() bool { return o.applies("RayService") }

// Check says how to get the programs that are missing.
func (o *Options) Check() error {
	err := cmp.Or(Kubernetes.Check(), o.kubernetes().Check())
	for _, program := range o.programs() {
		err = cmp.Or(err, program.Check())
	}
	return err
}
