package spec

import (
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/rules"
)

// Kueue describes the queueing controller. Its fields are named as in Kueue's v1beta2 Configuration.
type Kueue struct {
	Version                    rules.Version `json:"version"`
	ManageJobsWithoutQueueName bool          `json:"manageJobsWithoutQueueName"`
	// ManagedJobsNamespaceSelector defaults to every namespace but kube-system and kueue-system.
	ManagedJobsNamespaceSelector labels.Selector `json:"managedJobsNamespaceSelector"`
	// WaitForPodsReady and FairSharing are on where they are set.
	WaitForPodsReady *WaitForPodsReady `json:"waitForPodsReady"`
	FairSharing      *FairSharing      `json:"fairSharing"`
	Resources        KueueResources    `json:"resources"`
	FeatureGates     KueueGates        `json:"featureGates"`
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

func (w *WaitForPodsReady) setDefaults() {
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

// KueueResources says what Kueue leaves out of a pod's requests.
type KueueResources struct {
	ExcludeResourcePrefixes []string `json:"excludeResourcePrefixes"`
}

// KueueGates are the feature gates that the model knows.
type KueueGates struct {
	ElasticJobsViaWorkloadSlices       bool `json:"ElasticJobsViaWorkloadSlices"`
	FairSharingPreemptWithinNominal    bool `json:"FairSharingPreemptWithinNominal"`
	FairSharingPrioritizeNonBorrowing  bool `json:"FairSharingPrioritizeNonBorrowing"`
	PartialAdmission                   bool `json:"PartialAdmission"`
	PrioritySortingWithinCohort        bool `json:"PrioritySortingWithinCohort"`
	ReclaimablePods                    bool `json:"ReclaimablePods"`
	SchedulerLongRequeueInterval       bool `json:"SchedulerLongRequeueInterval"`
	SchedulerTimestampPreemptionBuffer bool `json:"SchedulerTimestampPreemptionBuffer"`
}

func defaultKueue() Kueue {
	return Kueue{
		Version: rules.Version{0, 17, 8},
		FeatureGates: KueueGates{
			FairSharingPreemptWithinNominal: true, FairSharingPrioritizeNonBorrowing: true,
			PartialAdmission: true, PrioritySortingWithinCohort: true, ReclaimablePods: true,
		},
	}
}

// Queueing is the part of the configuration that the shared rules need.
func (k *Kueue) Queueing() rules.Queueing {
	return rules.Queueing{
		ManageAll:        k.ManageJobsWithoutQueueName,
		Namespaces:       k.ManagedJobsNamespaceSelector,
		ElasticJobs:      k.FeatureGates.ElasticJobsViaWorkloadSlices,
		NoPartial:        !k.FeatureGates.PartialAdmission,
		ExcludedPrefixes: k.Resources.ExcludeResourcePrefixes,
	}
}
