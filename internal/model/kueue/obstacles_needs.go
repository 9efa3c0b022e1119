package kueue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/model/provisioning"
	"github.com/raysim/raysim/internal/view"
)

// neededObjectFaults lists the checks and topologies that a queue lacks.
func (c *QueueCheck) neededObjectFaults(queue *ClusterQueue) (faults []queueFault) {
	add := func(fault queueFault) {
		fault.Message += fmt.Sprintf(", so ClusterQueue %s is inactive and admits nothing", queue.Name)
		fault.Quote = inactivity(c.State, queue)
		faults = append(faults, fault)
	}
	absent, inactive := unusableChecks(c.State, queue)
	for _, name := range absent {
		add(missing[*AdmissionCheck](c.State, codeMissingCheck.Name, queue, "spec.admissionChecksStrategy", view.Key{Name: name}))
	}
	for _, name := range inactive {
		check, key := checkNamed(c.State, name), view.Key{}
		if ref := check.Spec.Parameters; ref != nil {
			key.Name = ref.Name
		}
		fault := missing[*ProvisioningRequestConfig](c.State, codeMissingCheck.Name, check, "spec.admissionChecksStrategy", key)
		fault.Object = queue
		add(fault)
	}
	for _, flavor := range flavorsWithoutTopology(c.State, queue) {
		fault := missing[*Topology](c.State, codeMissingTopology.Name, flavor, "spec.resourceGroups", view.Key{Name: flavor.Spec.Topology})
		fault.Object = queue
		add(fault)
	}
	return faults
}

// provisioningFaults finds a job whose request fails whatever flavors it gets.
func (c *QueueCheck) provisioningFaults(job view.Queueable) (faults []queueFault) {
	spec := WorkloadSpec{Queue: queueName(c.State, job), PodSets: c.PodSets(job)}
	queue := queueOf(c.State, &Workload{Meta: view.Meta{Key: job.Metadata().Key}, Spec: spec})
	if queue == nil {
		return nil
	}
	for _, rule := range queue.Spec.checks {
		config := provisioningOf(c.State, rule.name)
		if config == nil {
			continue
		}
		var names []string
		for _, merged := range config.Spec.podSets(spec.PodSets) {
			names = append(names, spec.PodSets[merged[0]].Name)
		}
		always := len(rule.flavors) == 0 || !slices.ContainsFunc(flavorsOf(queue), func(name string) bool { return !slices.Contains(rule.flavors, name) })
		fault := queueFault{Rule: "provisioning-pod-sets", Object: job, Path: "spec", Fatal: always, Of: job, Mend: provisioning.MergeAdvice}
		switch refusal := config.Spec.refusal(spec.PodSets); {
		case refusal != "":
			fault.Rule, fault.Mend = codeNoRequest.Name, noRequestAdvice
			fault.Message = fmt.Sprintf("gets no ProvisioningRequest from admission check %s, and so keeps its quota for ever: %s", rule.name, refusal)
		case len(names) > 1 && config.Spec.Class == provisioning.Queued:
			fault.Message = fmt.Sprintf("needs a ProvisioningRequest with %d pod sets (%s) for admission check %s, and %s takes a single pod set",
				len(names), strings.Join(names, ", "), rule.name, provisioning.Queued)
		default:
			continue
		}
		faults = append(faults, fault)
	}
	return faults
}
