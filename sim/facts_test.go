package sim_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// facts is the form of a recording: section, object, field, and a value as JSON gives it.
type facts map[string]map[string]map[string]any

// exported has the fields of every kind that a recording speaks of, as --state writes them.
type exported struct {
	Kind     string
	Metadata metav1.ObjectMeta
	Spec     struct {
		NodeName         string
		Suspend          bool
		MinMember        int
		MinResources     corev1.ResourceList
		WorkerGroupSpecs []struct {
			GroupName string
			Replicas  int
		}
	}
	Status struct {
		Phase, JobDeploymentStatus string
		Conditions                 []struct{ Type, Status, Message string }
		AdmittedWorkloads          int
		Admission                  struct {
			PodSetAssignments []struct{ Flavors map[string]string }
		}
		FlavorsUsage []struct {
			Name      string
			Resources []struct {
				Name  string
				Total resource.Quantity
			}
		}
	}
}

func (e *exported) condition(name string) (holds bool, message string) {
	for _, c := range e.Status.Conditions {
		if c.Type == name {
			return c.Status == "True", c.Message
		}
	}
	return false, ""
}

// stableName names an object after its topmost owner, since its own name is generated.
func (e *exported) stableName(all []*exported) string {
	for _, ref := range e.Metadata.OwnerReferences {
		for _, owner := range all {
			switch {
			case owner.Kind != ref.Kind || owner.Metadata.Name != ref.Name:
			case e.Kind == "Job":
				return owner.stableName(all) + "/submitter"
			case e.Kind == "Pod" && owner.Kind == "RayCluster":
				return owner.stableName(all) + "/" + e.Metadata.Labels["ray.io/group"]
			default:
				return owner.stableName(all)
			}
		}
	}
	return strings.ToLower(e.Kind) + "/" + e.Metadata.Name
}

type podFacts struct {
	Phases   map[string]int `json:"phases"`
	Nodes    map[string]int `json:"nodes"`
	Messages []string       `json:"messages"`
}

func (p *podFacts) add(pod *exported) {
	p.Phases[pod.Status.Phase]++
	if _, message := pod.condition("PodScheduled"); pod.Spec.NodeName == "" {
		p.Messages = sortedSet(append(p.Messages, message))
	} else {
		p.Nodes[pod.Spec.NodeName]++
	}
}

func sortedSet(items []string) []string {
	slices.Sort(items)
	return append([]string{}, slices.Compact(items)...)
}

func factsOf(t *testing.T, state []byte) facts {
	var list struct{ Items []*exported }
	if err := json.Unmarshal(state, &list); err != nil {
		t.Fatal(err)
	}
	type fields = map[string]any
	pods := map[string]*podFacts{}
	sections := map[string]fields{"podGroups": {}, "workloads": {}, "clusterQueues": {}, "rayJobs": {}, "rayClusters": {}, "pods": {}}
	for _, obj := range list.Items {
		name, amounts := obj.stableName(list.Items), map[string]float64{}
		switch obj.Kind {
		case "Pod":
			if pods[name] == nil {
				pods[name] = &podFacts{map[string]int{}, map[string]int{}, []string{}}
				sections["pods"][name] = pods[name]
			}
			pods[name].add(obj)
		case "PodGroup":
			for resource, amount := range obj.Spec.MinResources {
				amounts[string(resource)] = float64(amount.MilliValue()) / 1000
			}
			sections["podGroups"][name] = fields{"minMember": obj.Spec.MinMember, "minResources": amounts}
		case "Workload":
			var flavors []string
			for _, assignment := range obj.Status.Admission.PodSetAssignments {
				for _, flavor := range assignment.Flavors {
					flavors = append(flavors, flavor)
				}
			}
			holds := slices.DeleteFunc([]string{"Admitted", "Evicted", "Finished"}, func(c string) bool { holds, _ := obj.condition(c); return !holds })
			sections["workloads"][name] = fields{"holds": holds, "flavors": sortedSet(flavors)}
		case "ClusterQueue":
			for _, flavor := range obj.Status.FlavorsUsage {
				for _, used := range flavor.Resources {
					if !used.Total.IsZero() {
						amounts[flavor.Name+"/"+used.Name] = float64(used.Total.MilliValue()) / 1000
					}
				}
			}
			sections["clusterQueues"][obj.Metadata.Name] = fields{"admitted": obj.Status.AdmittedWorkloads, "usage": amounts}
		case "RayJob":
			sections["rayJobs"][obj.Metadata.Name] = fields{"suspend": obj.Spec.Suspend, "status": obj.Status.JobDeploymentStatus}
		case "RayCluster":
			for _, group := range obj.Spec.WorkerGroupSpecs {
				amounts[group.GroupName] = float64(group.Replicas)
			}
			sections["rayClusters"][name] = fields{"suspend": obj.Spec.Suspend, "replicas": amounts}
		}
	}
	var result facts
	if text, err := json.Marshal(sections); err != nil || json.Unmarshal(text, &result) != nil {
		t.Fatalf("the facts do not encode: %v", err)
	}
	return result
}
