package spec

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// NodeChoice is one node by name, or one drawn at random from a pool or, if both are empty, from all.
type NodeChoice struct {
	Node string `json:"node"`
	Pool string `json:"pool"`
	// Hosting narrows the draw to the nodes of some pods.
	Hosting *Pods `json:"hosting"`
}

// Fail makes a node go silent or has it reclaimed, loses a Ray cluster's head pod, or ends a container.
type Fail struct {
	NodeChoice
	ContainerChoice
	// Head names the RayCluster, RayJob or RayService whose head pod is lost.
	Head string `json:"head"`
	// For is the time until the node is back. Without it, it never is.
	For random.Delay `json:"for" want:"positive"`
	// Notice makes the fault a reclaim: the cloud says so, and takes the node back after this time.
	Notice *time.Duration `json:"notice"`
	// DeletedAfter is when the cloud deletes the Node of a machine that has gone silent.
	DeletedAfter time.Duration `json:"deletedAfter" want:"positive"`
}

// ContainerChoice is one container of a pod, or of each pod that a selector matches, and how it ends.
type ContainerChoice struct {
	Pod       string          `json:"pod"`
	Selector  labels.Selector `json:"selector"`
	Owner     *Owner          `json:"owner"`
	Namespace string          `json:"namespace"`
	// Count, if set, strikes only that many of the matches, drawn at random.
	Count int `json:"count" want:"positive"`
	// Container defaults to the first.
	Container string `json:"container"`
	Reason    string `json:"reason" oneOf:"Error OOMKilled"`
	// ExitCode defaults to 137 for OOMKilled, and otherwise to 1.
	ExitCode *int `json:"exitCode"`

	at input.Position
}

// Chosen reports whether the fault is a container's.
func (c *ContainerChoice) Chosen() bool { return c.Pod != "" || c.Selector != nil || c.Owner != nil }

// Pods are those that are meant, unless one is named.
func (c *ContainerChoice) Pods() Pods { return Pods{c.Owner, c.Selector} }

// Matches lists the active pods that are meant, before any is drawn.
func (c *ContainerChoice) Matches(state *view.State) (pods []*view.Pod) {
	if pod := state.NamedPod(Ref{Namespace: c.Namespace, Name: c.Pod}.FullName()); c.Pod != "" && pod != nil && pod.Active() {
		return []*view.Pod{pod}
	}
	for pod := range view.All[*view.Pod](state) {
		if c.Pod == "" && pod.Active() && cmp.Or(c.Namespace, pod.Namespace) == pod.Namespace && c.Pods().Has(state, pod) {
			pods = append(pods, pod)
		}
	}
	return pods
}

// CheckAmong refuses a container that is none of those which the pods have.
func (c *ContainerChoice) CheckAmong(names []string, whose string) error {
	if c.Container == "" || slices.Contains(names, c.Container) {
		return nil
	}
	slices.Sort(names)
	return c.at.Errorf("no pod %s has a container %q", whose, c.Container).WithChoices(c.Container, slices.Compact(names))
}

// Termination is how the container ends.
func (c *ContainerChoice) Termination() view.Termination {
	if c.Reason == view.OOMKilled {
		return view.Termination{ExitCode: ptr.Deref(c.ExitCode, view.Killed), Reason: c.Reason}
	}
	return view.Exited(ptr.Deref(c.ExitCode, 1))
}

// EndContainer is how the player hands one container of a Fail to a target.
type EndContainer struct {
	Pod       view.Key
	Container string
	view.Termination
}

// Drain cordons a node and evicts its pods, within their disruption budgets.
type Drain struct {
	NodeChoice
	// For is the time until the node is uncordoned. Without it, it never is.
	For random.Delay `json:"for" want:"positive"`
}

// Restart stops a controller, and starts it again with nothing in its memory.
type Restart struct {
	Controller string `json:"controller" want:"required" oneOf:"kuberay"`
	// For is the time until it is back.
	For time.Duration `json:"for"`
}

// Verb implements Action.
func (*Restart) Verb() string { return "restart" }

// Faults repeats one fault at drawn intervals, and moves on at once.
type Faults struct {
	Name  string       `json:"name"`
	Every random.Delay `json:"every" want:"required positive"`
	// Count and Duration end the stream; with neither it runs until it is stopped.
	Count    int           `json:"count" want:"positive"`
	Duration time.Duration `json:"duration" want:"positive"`
	Fail     *Fail         `json:"fail"`
	Drain    *Drain        `json:"drain"`
	Delete   *Delete       `json:"delete"`
}

// Verb implements Action.
func (*EndContainer) Verb() string { return "fail" }

// Verb implements Action.
func (*Fail) Verb() string { return "fail" }

// Verb implements Action.
func (*Drain) Verb() string { return "drain" }

// Verb implements Action.
func (*Faults) Verb() string { return "faults" }

func (f *Fail) check(n *node) error {
	const mostExitCode = 255
	f.at = n.at("container")
	for _, key := range []string{"container", "reason", "exitCode", "count", "namespace"} {
		if n.get(key) != nil && !f.Chosen() {
			return n.at(key).Errorf("%s is for a container's fault, and the step names no pod", key).WithMend("add pod or selector")
		}
	}
	if ptr.Deref(f.ExitCode, 0) > mostExitCode {
		return n.at("exitCode").Errorf("exitCode is %d, and no process exits with more than %d", *f.ExitCode, mostExitCode)
	}
	pods := "selector"
	if f.Selector == nil {
		pods = "owner"
	}
	return cmp.Or(
		atMostOne(n, "node", "pool", "head", "pod", pods), atMostOne(n, "node", "hosting", "head", "pod", pods),
		atMostOne(n, "head", "pod", pods, "for", "notice", "deletedAfter"),
	)
}

func (*Drain) check(n *node) error {
	return cmp.Or(atMostOne(n, "node", "pool"), atMostOne(n, "node", "hosting"))
}

func (f *Faults) check(n *node) error {
	if f.Fault() == nil {
		return n.Errorf("faults names no fault").WithMend("add fail, drain or delete")
	}
	return atMostOne(n, "fail", "drain", "delete")
}

// Fault is the action that is repeated.
func (f *Faults) Fault() Action {
	switch {
	case f.Fail != nil:
		return f.Fail
	case f.Drain != nil:
		return f.Drain
	case f.Delete != nil:
		return f.Delete
	}
	return nil
}

// ActivityName implements Activity.
func (f *Faults) ActivityName() string { return f.Name }

// checkContainer refuses, before any trial, a container that no manifest of the scenario has.
func (s *Scenario) checkContainer(step *Step) error {
	fail, _ := step.Action.(*Fail)
	if faults, repeated := step.Action.(*Faults); repeated {
		fail = faults.Fail
	}
	if fail == nil || fail.Container == "" || step.UsesVariables() {
		return nil
	}
	var names []string
	for _, m := range s.Manifests() {
		for _, pods := range m.PodSources() {
			for container := range rules.Containers(pods.Spec.PodSpec) {
				names = append(names, container.Name)
			}
		}
		if _, isJob := m.Object.(*view.RayJob); isJob {
			names = append(names, view.SubmitterName)
		}
	}
	return fail.CheckAmong(names, "of the scenario")
}
