package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

// Scene is a setup that has come up, to which each component adds the faults that it can bring.
type Scene struct {
	State *view.State
	// Workloads are those to strike.
	Workloads []view.PodOwner

	Faults []Fault
	// Untried says what else could strike here.
	Untried []string
}

// Fault is something that may happen to a setup. It is played on other seeds too, so it uses no name that is generated.
type Fault struct {
	Name  string
	Steps []Step
	// Undo, if set, comes after the last step's pause, and is tried at other moments too.
	Undo *Undo
	// Grows means that it asks for more than was ready, and Stops that it stops a service on purpose.
	Grows, Stops bool
	// Once means that it does nothing a second time, and TakesNode that a node is then gone for good.
	Once, TakesNode bool
	// Landed, if set, has to be true at some moment for the fault to count. Unlanded says what it means if it never is.
	Landed   func(*view.State) bool
	Unlanded string
	// Left, if set, says what of the fault is still under way at the end, or returns "".
	Left func(*view.State) string
}

// Step is one in YAML, on one line, and the pause after it.
type Step struct {
	Do    string
	Pause time.Duration
}

// Undo takes a fault back.
type Undo struct {
	Do string
	// Words follow the fault's name, as in "resumed".
	Words string
}

// Do is a fault's only step.
func Do(step string) []Step { return []Step{{Do: step}} }

// Add offers faults.
func (s *Scene) Add(faults ...Fault) { s.Faults = append(s.Faults, faults...) }

// Omit says what is not tried.
func (s *Scene) Omit(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.Untried, text) {
		s.Untried = append(s.Untried, text)
	}
}

// Role is the like pods of a workload.
type Role struct {
	Owner view.PodOwner
	// Who is one of them, as in "a worker of RayCluster demo".
	Who string
	// Selector tells them from the owner's other pods. It may be "".
	Selector string
	Pods     []*view.Pod
}

// Fields find the role's pods in a step.
func (r Role) Fields() string {
	owner := Field("owner", naming(r.Owner))
	if r.Selector == "" {
		return owner
	}
	return owner + ", selector: " + strconv.Quote(r.Selector)
}

// naming gives the fields by which a step names an object.
func naming(obj view.Object) string {
	m := view.WrittenKey(obj)
	fields := fmt.Sprintf("kind: %s, name: %s", obj.Kind(), m.Name)
	if cmp.Or(m.Namespace, view.DefaultNamespace) != view.DefaultNamespace {
		fields += ", namespace: " + m.Namespace
	}
	return fields
}

// Called is view.Describe with the name as it was written.
func Called(obj view.Object) string { return string(obj.Kind()) + " " + view.WrittenName(obj) }

// When returns a test of the object that stands for obj in any trial.
func When[T view.Object](obj T, test func(T) bool) func(*view.State) bool {
	kind, name := obj.Kind(), view.WrittenKey(obj).String()
	return func(state *view.State) bool {
		live, found := state.Lookup(kind, name).(T)
		return found && test(live)
	}
}

// Setting is a step that patches an object.
func Setting(obj view.Object, set ...string) string {
	return Field("patch", naming(obj), Field("set", set...))
}

// Roles lists those that have a pod on a node.
func (s *Scene) Roles() (roles []Role) {
	for _, owner := range s.Workloads {
		first := len(roles)
		for pod := range view.PodsUnder(owner) {
			if !pod.Active() || pod.Status.Node == nil {
				continue
			}
			who, selector := roleOf(pod, owner)
			i := slices.IndexFunc(roles[first:], func(r Role) bool { return r.Selector == selector })
			if i < 0 {
				i, roles = len(roles)-first, append(roles, Role{Owner: owner, Who: who + " of " + Called(owner), Selector: selector})
			}
			roles[first+i].Pods = append(roles[first+i].Pods, pod)
		}
	}
	return roles
}

func roleOf(pod *view.Pod, owner view.PodOwner) (who, selector string) {
	cluster, ofCluster := pod.Owner.(*view.RayCluster)
	_, ofRay := owner.(view.RayOwner)
	switch {
	case pod.Ray.Head:
		return "the head", view.RayNodeTypeLabel + "=head"
	case ofCluster && len(cluster.Spec.Workers) > 1:
		return "a worker in group " + pod.Ray.Group, labels.Set{view.RayGroupLabel: pod.Ray.Group}.String()
	case ofCluster:
		return "a worker", view.RayNodeTypeLabel + "=worker"
	case ofRay:
		return "the submitter", "!" + view.RayNodeTypeLabel
	}
	return "a pod", ""
}

// Host is a kind of occupied node: one of a pool that holds a pod of a role.
type Host struct {
	Role
	// Pool is "" unless the role's pods lie in several.
	Pool string
	// Which is the node in a sentence.
	Which string
	Nodes []*view.Node
}

// Fields find such a node in a step.
func (h Host) Fields() string {
	if h.Pool == "" {
		return Field("hosting", h.Role.Fields())
	}
	return "pool: " + strconv.Quote(h.Pool) + ", " + Field("hosting", h.Role.Fields())
}

// Hosts lists the kinds of occupied node. Where there is only one node, it is listed once.
func (s *Scene) Hosts() (hosts []Host) {
	for _, role := range s.Roles() {
		first := len(hosts)
		for _, pod := range role.Pods {
			node := pod.Status.Node
			i := slices.IndexFunc(hosts[first:], func(h Host) bool { return h.Pool == node.Status.Pool })
			if i < 0 {
				which := fmt.Sprintf("the node in pool %s of %s", node.Status.Pool, role.Who)
				i, hosts = len(hosts)-first, append(hosts, Host{Role: role, Pool: node.Status.Pool, Which: which})
			}
			hosts[first+i].Nodes = append(hosts[first+i].Nodes, node)
		}
		for i := first; i < len(hosts); i++ {
			if len(hosts) == first+1 || hosts[i].Pool == "" {
				hosts[i].Pool, hosts[i].Which = "", "the node of "+role.Who
			}
		}
		if view.Count[*view.Node](s.State) == 1 {
			hosts[0].Which = "the only node"
			break
		}
	}
	return hosts
}

// Suspension turns an object's spec.suspend on, and a minute later off.
func Suspension(obj view.Object) Fault {
	return Fault{
		Name: Called(obj) + " is suspended", Steps: []Step{{Do: Setting(obj, "spec.suspend: true"), Pause: time.Minute}},
		Undo: &Undo{Do: Setting(obj, "spec.suspend: false"), Words: "resumed"},
	}
}
