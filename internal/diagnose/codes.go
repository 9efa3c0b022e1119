package diagnose

// Code names a kind of link. Its name is the rule in a cause's key and in a finding.
type Code struct {
	Name, Meaning string
	Role          Role

	// detail tells links of one code apart, by something that does not vary between trials.
	detail string
}

// Role says what a link tells of the trouble.
type Role uint8

// The roles.
const (
	// Blocks is something in the way.
	Blocks Role = iota
	// Passes is something that time alone mends.
	Passes
	// Preceded is how the trouble came about. It is never the root, as mending it now would free nothing.
	Preceded
)

// With returns the code with a detail, such as the resource that is short.
func (c Code) With(detail string) Code {
	c.detail += ":" + detail
	return c
}

// Rule is the name with its details.
func (c Code) Rule() string { return c.Name + c.detail }

// Is compares codes without their details.
func (c Code) Is(other Code) bool { return c.Name == other.Name }

// Codes collects one component's codes as they are declared. The docs' table is made from them, and a story must reach each.
type Codes []Code

// New declares a code.
func (cs *Codes) New(name string, role Role, meaning string) Code {
	code := Code{Name: name, Role: role, Meaning: meaning}
	*cs = append(*cs, code)
	return code
}

// Shared are the codes that belong to no one controller.
var Shared Codes

// The shared codes that the models use too.
var (
	PodPending     = Shared.New("pod-pending", Blocks, "A pod has no node, or long had none.")
	podUntried     = Shared.New("pod-untried", Passes, "No scheduler has spoken on a pod yet.")
	PodTerminating = Shared.New("pod-terminating", Passes, "A deleted pod has yet to stop.")
	PodFailed      = Shared.New("pod-failed", Blocks, "A pod has failed.")
	NoScheduler    = Shared.New("no-scheduler", Blocks, "A pod names a scheduler that does not run.")
	NodeDown       = Shared.New("node-down", Blocks, "A pod's node is silent or gone.")
	GangIncomplete = Shared.New("gang-incomplete", Blocks, "A gang has fewer pods than its minMember.")
	GangWaits      = Shared.New("gang-waits", Blocks, "A pod waits for another of its gang.")
	GangUnplaced   = Shared.New("gang-unplaceable", Blocks, "A gang cannot be placed whole.")
	JobStarting    = Shared.New("job-starting", Passes, "A job is on its way.")
	JobFailed      = Shared.New("job-failed", Blocks, "A job has failed.")
	Suspended      = Shared.New("suspended", Blocks, "An object is suspended.")
	Running        = Shared.New("running", Passes, "An arrival that is awaited still runs.")
	WorkRunning    = Shared.New("work-running", Passes, "Tasks or actors that are awaited still run.")
	MissingObject  = Shared.New("missing-object", Blocks, "An object that is named does not exist.")
	Observed       = Shared.New("observed", Blocks, "A dump shows that something is held back, and holds nothing that does so.")
	RayInfeasible  = Shared.New("ray-infeasible", Blocks, "Ray's work needs more than any one pod has.")
)

var (
	rejected       = Shared.New("rejected", Blocks, "The API server refused an object that is needed.")
	finalizerHolds = Shared.New("finalizer-holds", Blocks, "A finalizer keeps an object that has been deleted.")
	schedulingGate = Shared.New("scheduling-gate", Blocks, "A pod still has a scheduling gate.")
	podStarting    = Shared.New("pod-starting", Passes, "A pod has its node, and is not ready yet.")
	podLate        = Shared.New("pod-late", Passes, "A pod is starting, after a long wait for a node.")
	replacement    = Shared.New("replacement", Preceded, "A pod replaces one that was lost.")
	deleted        = Shared.New("deleted", Preceded, "A step or an owner deleted an object.")
	nodeTooSmall   = Shared.New("node-too-small", Blocks, "A node has less of a resource than is expected to be free.")
	nodeTaken      = Shared.New("node-taken", Blocks, "Pods hold a node's resource.")
	unread         = Shared.New("unread", Blocks, "A cluster gives a message that raysim does not know, which is quoted whole.")
)
