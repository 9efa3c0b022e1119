package exports

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// policyKinds say how jobs are queued. They are in an order in which they can be applied.
var policyKinds = []string{
	"Namespace", "PriorityClass", "WorkloadPriorityClass", "Topology", "ResourceFlavor", "ProvisioningRequestConfig", "AdmissionCheck",
	"Cohort", "ClusterQueue", "LocalQueue",
}

// authored is what an author writes of those kinds.
type authored struct {
	metav1.TypeMeta
	Metadata struct {
		Name      string            `json:"name"`
		Namespace string            `json:"namespace,omitempty"`
		Labels    map[string]string `json:"labels,omitempty"`
	} `json:"metadata"`
	Spec             json.RawMessage `json:"spec,omitempty"`
	Value            *int32          `json:"value,omitempty"`
	GlobalDefault    bool            `json:"globalDefault,omitempty"`
	PreemptionPolicy string          `json:"preemptionPolicy,omitempty"`
}

// readCluster takes a dump's nodes and policies.
func readCluster(manifests spec.Manifests, record *past.Record) error {
	var nodes []past.Pool
	for _, m := range manifests {
		if node, ok := m.API.(*corev1.Node); ok {
			nodes = append(nodes, poolOf(node))
		}
	}
	record.Pools = pooled(nodes)
	if len(nodes) > 0 {
		record.Taken = append(record.Taken, diagnose.Counted(len(nodes), "Node")+": the pools, as they were when the dump was taken")
	}
	var text bytes.Buffer
	for _, kind := range policyKinds {
		count := 0
		for _, m := range manifests {
			if m.GVK.Kind != kind || kind == "PriorityClass" && strings.HasPrefix(m.Key.Name, "system-") {
				continue
			}
			var object authored
			err := json.Unmarshal(m.JSON(), &object)
			if err != nil {
				return m.Errorf("%s cannot be read: %v", m, err)
			}
			written, err := yaml.Marshal(object)
			if err != nil {
				return err
			}
			fmt.Fprintf(&text, "---\n%s", written)
			count++
		}
		if count > 0 {
			record.Taken = append(record.Taken, fmt.Sprintf("%s (%d): as it was when the dump was taken", kind, count))
		}
	}
	record.Manifests = text.Bytes()
	return nil
}

func poolOf(node *corev1.Node) past.Pool {
	pool := past.Pool{Allocatable: view.NewResources(node.Status.Allocatable), Labels: maps.Clone(node.Labels)}
	maps.DeleteFunc(pool.Labels, func(key, value string) bool { return key == corev1.LabelHostname || value == node.Name })
	for _, taint := range node.Spec.Taints {
		pool.Taints.Add(taint)
	}
	return pool
}
