package yunikorn

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// The names by which pods and their owners turn to YuniKorn.
const (
	Name = "yunikorn"

	AppLabel, ShortAppLabel     = "yunikorn.apache.org/app-id", "applicationId"
	QueueLabel, ShortQueueLabel = "yunikorn.apache.org/queue", "queue"
	TaskGroupsAnnotation        = "yunikorn.apache.org/task-groups"
	TaskGroupAnnotation         = "yunikorn.apache.org/task-group-name"

	placeholderAnnotation = "yunikorn.apache.org/placeholder"
	policyAnnotation      = "yunikorn.apache.org/schedulingPolicyParameters"
	quotaAnnotation       = "yunikorn.apache.org/namespace.quota"
)

// TaskGroup is a part of a gang, for which so many placeholders are made.
type TaskGroup struct {
	Name                      string                            `json:"name"`
	MinMember                 int                               `json:"minMember"`
	MinResource               corev1.ResourceList               `json:"minResource"`
	NodeSelector              map[string]string                 `json:"nodeSelector,omitempty"`
	Tolerations               []corev1.Toleration               `json:"tolerations,omitempty"`
	Affinity                  *corev1.Affinity                  `json:"affinity,omitempty"`
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`
}

// mostPlaceholders bounds what an annotation can make the simulator create.
const mostPlaceholders = 100_000

// taskGroupsOf gives none for an annotation that is not valid, as YuniKorn then goes on without a gang.
func taskGroupsOf(annotations map[string]string) ([]TaskGroup, error) {
	text := annotations[TaskGroupsAnnotation]
	if text == "" {
		return nil, nil
	}
	var groups []TaskGroup
	err := json.Unmarshal([]byte(text), &groups)
	if err != nil {
		return nil, err
	}
	for _, group := range groups {
		if group.Name == "" || group.MinResource == nil || group.MinMember < 0 || group.MinMember > mostPlaceholders {
			return nil, fmt.Errorf("task group %q needs a name, a minResource, and a minMember from 0 to %d", group.Name, mostPlaceholders)
		}
	}
	return groups, nil
}

func askOf(groups []TaskGroup) (sum view.Resources) {
	for _, group := range groups {
		sum.AddTimes(view.NewResources(group.MinResource), int64(group.MinMember))
	}
	return sum
}

// appIDOf is GetApplicationIDFromPod. A namespace's pods that name none are one application.
func appIDOf(m *view.Meta) string {
	return cmp.Or(m.Labels[AppLabel], m.Annotations[AppLabel], m.Labels[ShortAppLabel], "yunikorn-"+m.Namespace+"-autogen")
}

func queueNameOf(m *view.Meta) string {
	return cmp.Or(m.Labels[QueueLabel], m.Annotations[QueueLabel], m.Labels[ShortQueueLabel])
}

func isPlaceholder(pod *view.Pod) bool { return pod.Annotations[placeholderAnnotation] == "true" }

// policy is how long placeholders wait, and whether the application fails then or goes on without its gang.
type policy struct {
	timeout time.Duration
	hard    bool
}

func policyOf(annotations map[string]string) policy {
	p := policy{timeout: 15 * time.Minute}
	for word := range strings.FieldsSeq(annotations[policyAnnotation]) {
		key, value, _ := strings.Cut(word, "=")
		if seconds, err := strconv.ParseInt(value, 10, 32); err == nil && seconds > 0 && key == "placeholderTimeoutInSeconds" {
			p.timeout = time.Duration(seconds) * time.Second
		}
		p.hard = p.hard || word == "gangSchedulingStyle=Hard"
	}
	return p
}
