package kueue

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// AdmissionCheck is a controller's say in the admission of a workload that has quota.
type AdmissionCheck struct {
	view.Meta
	Spec kueueapi.AdmissionCheckSpec
}

// Kind implements view.Object.
func (*AdmissionCheck) Kind() view.Kind { return "AdmissionCheck" }

func (c *AdmissionCheck) provisions() bool {
	return c.Spec.ControllerName == kueueapi.ProvisioningRequestControllerName
}

// config is nil for a check that has none, or is another controller's.
func (c *AdmissionCheck) config(state *view.State) *ProvisioningRequestConfig {
	ref := c.Spec.Parameters
	if !c.provisions() || ref == nil || ref.APIGroup != kueueapi.GroupVersion.Group || ref.Kind != "ProvisioningRequestConfig" {
		return nil
	}
	return view.Get[*ProvisioningRequestConfig](state, view.Key{Name: ref.Name})
}

// ProvisioningRequestConfig says what an AdmissionCheck asks a provisioner for.
type ProvisioningRequestConfig struct {
	view.Meta
	Spec ProvisioningSpec
}

// Kind implements view.Object.
func (*ProvisioningRequestConfig) Kind() view.Kind { return "ProvisioningRequestConfig" }

// ProvisioningSpec has the CRD's defaults filled in.
type ProvisioningSpec struct {
	Class string
	// Managed are the resources whose pod sets need a request. Without any, all do.
	Managed []corev1.ResourceName
	Merge   kueueapi.ProvisioningRequestConfigPodSetMergePolicy
	Retries int
	Backoff kube.Backoff
}

// checkRule is a check that a ClusterQueue has for some of its flavors, or for all.
type checkRule struct {
	name    string
	flavors []string
}

// CheckState is where one admission check stands.
type CheckState struct {
	Name  string
	State kueueapi.CheckState
	// Message is a cluster's.
	Message string
}

// checksFor names the checks that apply to any of some flavors, in order.
func (q *ClusterQueueSpec) checksFor(flavors ...string) (names []string) {
	for _, rule := range q.checks {
		if len(rule.flavors) == 0 || slices.ContainsFunc(flavors, func(flavor string) bool { return slices.Contains(rule.flavors, flavor) }) {
			names = append(names, rule.name)
		}
	}
	slices.SortFunc(names, cmp.Compare)
	return names
}

func checkNamed(state *view.State, name string) *AdmissionCheck {
	return view.Get[*AdmissionCheck](state, view.Key{Name: name})
}

// provisioningOf is the config of a check by that name, or nil.
func provisioningOf(state *view.State, name string) *ProvisioningRequestConfig {
	if check := checkNamed(state, name); check != nil {
		return check.config(state)
	}
	return nil
}

// unusableChecks are those of a queue that do not exist, and those that are not active.
func unusableChecks(state *view.State, queue *ClusterQueue) (absent, inactive []string) {
	for _, rule := range queue.Spec.checks {
		switch check := checkNamed(state, rule.name); {
		case check == nil && !queue.unseen(state, "AdmissionCheck"):
			absent = append(absent, rule.name)
		case check != nil && check.provisions() && check.config(state) == nil && !queue.unseen(state, "ProvisioningRequestConfig"):
			inactive = append(inactive, rule.name)
		}
	}
	return absent, inactive
}

// unseen reports whether a dump has left out a kind that the queue, being active, must have had.
func (q *ClusterQueue) unseen(state *view.State, kind view.Kind) bool {
	return q.wasActive && !state.Holds(kind)
}
