package kueue

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// queueing implements model.Queueing.
type queueing struct{}

func (queueing) Queued(m *spec.Manifest) bool { return m.Object.Metadata().Labels[queueLabel] != "" }

const standIn = `- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: stand-in}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: stand-in}
  spec:
    namespaceSelector: {}
    resourceGroups:
      - coveredResources: [%s]
        flavors:
          - name: stand-in
            resources:
`

// StandIns gives one ClusterQueue that admits everything.
func (q queueing) StandIns(manifests spec.Manifests, resources []string) string {
	var lacking []view.Key
	for _, m := range manifests {
		if m.Object == nil || !q.Queued(m) {
			continue
		}
		local := &LocalQueue{Meta: view.Meta{Key: view.Key{Namespace: m.Key.Namespace, Name: m.Object.Metadata().Labels[queueLabel]}}}
		if manifests.Find(local) == nil && !slices.Contains(lacking, local.Key) {
			lacking = append(lacking, local.Key)
		}
	}
	if len(lacking) == 0 {
		return ""
	}
	var quoted []string
	for _, name := range resources {
		quoted = append(quoted, strconv.Quote(name))
	}
	var text strings.Builder
	fmt.Fprintf(&text, standIn, strings.Join(quoted, ", "))
	for _, name := range quoted {
		fmt.Fprintf(&text, "              - {name: %s, nominalQuota: 100T}\n", name)
	}
	for _, key := range lacking {
		const format = "- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: %q, namespace: %q}, spec: " +
			"{clusterQueue: stand-in}}\n"
		fmt.Fprintf(&text, format, key.Name, key.Namespace)
	}
	return text.String()
}
