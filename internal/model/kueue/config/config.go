// Package config is Kueue's part of a scenario's environment.
package config

import (
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/feature"
)

// Kueue has the fields of Kueue's v1beta2 Configuration that are modelled.
type Kueue struct {
	Version                    feature.Version `json:"version"`
	ManageJobsWithoutQueueName bool            `json:"manageJobsWithoutQueueName"`
	// ManagedJobsNamespaceSelector defaults to every namespace but kube-system and kueue-system.
	ManagedJobsNamespaceSelector labels.Selector `json:"managedJobsNamespaceSelector"`
	// WaitForPodsReady and FairSharing are on where they are set, and the first is by default from 0.19.
	WaitForPodsReady *WaitForPodsReady `json:"waitForPodsReady"`
	FairSharing      *FairSharing      `json:"fairSharing"`
	Resources        Resources         `json:"resources"`
	FeatureGates     Gates             `json:"featureGates"`
}

// WaitForPodsReady evicts workloads whose pods do not become ready.
type WaitForPodsReady struct {
	Timeout time.Duration `json:"timeout" want:"required positive"`
	// RecoveryTimeout defaults to Timeout; 0 turns it off.
	RecoveryTimeout   *time.Duration    `json:"recoveryTimeout"`
	BlockAdmission    bool              `json:"blockAdmission"`
	RequeuingStrategy RequeuingStrategy `json:"requeuingStrategy"`
}

// RequeuingStrategy says when and where a workload returns after a pods-ready timeout.
type RequeuingStrategy struct {
	// Timestamp is what orders it in the queue from then on.
	Timestamp string `json:"timestamp" oneOf:"Eviction Creation"`
	// BackoffLimitCount, if set, deactivates a workload that would be requeued more often.
	BackoffLimitCount  *int `json:"backoffLimitCount"`
	BackoffBaseSeconds int  `json:"backoffBaseSeconds"`
	BackoffMaxSeconds  int  `json:"backoffMaxSeconds"`
}

// SetDefaults fills in Kueue's own.
func (w *WaitForPodsReady) SetDefaults() {
	w.RequeuingStrategy = RequeuingStrategy{Timestamp: "Eviction", BackoffBaseSeconds: 60, BackoffMaxSeconds: 3600}
}

// ShareStrategy is a rule by which fair sharing lets one borrower preempt another.
type ShareStrategy string

// The strategies, in the order in which they apply by default.
const (
	FinalShare   ShareStrategy = "LessThanOrEqualToFinalShare"
	InitialShare ShareStrategy = "LessThanInitialShare"
)

// FairSharing orders admission and preemption within a cohort by how much each queue borrows.
type FairSharing struct {
	// PreemptionStrategies defaults to both.
	PreemptionStrategies []ShareStrategy `json:"preemptionStrategies"`
}

// Resources says what Kueue leaves out of a pod's requests.
type Resources struct {
	ExcludeResourcePrefixes []string `json:"excludeResourcePrefixes"`
}

// Gates are the feature gates that the model knows.
type Gates struct {
	// ElasticJobsViaWorkloadSlices defaults by the version.
	ElasticJobsViaWorkloadSlices       *bool `json:"ElasticJobsViaWorkloadSlices,omitempty"`
	DisableWaitForPodsReady            bool  `json:"DisableWaitForPodsReady,omitempty"`
	FairSharingPreemptWithinNominal    bool  `json:"FairSharingPreemptWithinNominal"`
	FairSharingPrioritizeNonBorrowing  bool  `json:"FairSharingPrioritizeNonBorrowing"`
	PartialAdmission                   bool  `json:"PartialAdmission"`
	PrioritySortingWithinCohort        bool  `json:"PrioritySortingWithinCohort"`
	ReclaimablePods                    bool  `json:"ReclaimablePods"`
	SchedulerLongRequeueInterval       bool  `json:"SchedulerLongRequeueInterval"`
	SchedulerTimestampPreemptionBuffer bool  `json:"SchedulerTimestampPreemptionBuffer"`
}

// SetDefaults makes it the configuration that Kueue ships with.
func (k *Kueue) SetDefaults() {
	k.Version = feature.Version{0, 17, 8}
	k.FeatureGates = Gates{
		FairSharingPreemptWithinNominal: true, FairSharingPrioritizeNonBorrowing: true,
		PartialAdmission: true, PrioritySortingWithinCohort: true, ReclaimablePods: true,
	}
}

// VersionNote says what applies to a version that is not modelled.
func (k *Kueue) VersionNote() (program, note string) {
	return "Kueue", feature.Range{Program: "Kueue", Oldest: feature.Version{0, 17}, Newest: feature.Version{0, 19}}.Outside(k.Version)
}
