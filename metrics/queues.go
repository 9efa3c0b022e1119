package metrics

// The names of the metrics of queued jobs. Each is measured for the trial, for each ClusterQueue and for each priority.
const (
	// Jobs counts those that were submitted, and JobsFinished those that have ended.
	Jobs         = "jobs"
	JobsFinished = "jobsFinished"
	// The waits run from a job's creation until its work first began. One that still waits counts with its wait so far.
	WaitP50 = "waitP50"
	WaitP95 = "waitP95"
	WaitMax = "waitMax"
	// QuotaWait sums the time that jobs spent without quota; NodeWait, the time that they spent with a pod that had no node.
	QuotaWait = "quotaWait"
	NodeWait  = "nodeWait"
	// QuotaWaitShare is QuotaWait's share of the two. Near 1, more nodes alone will not help.
	QuotaWaitShare = "quotaWaitShare"
	Preemptions    = "preemptions"
	// GPUHoursUsed is what bound pods requested, and GPUHoursLost the part of it that preemption threw away.
	GPUHoursUsed = "gpuHoursUsed"
	GPUHoursLost = "gpuHoursLost"
	// GPUHoursIdle is what no pod requested: of the nodes for the trial, and of its nominal quota for a queue.
	GPUHoursIdle = "gpuHoursIdle"
	// GPUHoursStranded, for the trial, is the part of the idle that lay on nodes with too few free for any waiting pod.
	GPUHoursStranded = "gpuHoursStranded"
	// JobCost is the share of their nodes' price that the jobs' pods took.
	JobCost = "jobCost"
)

// Cost names the metric of what nodes cost, in use or not. It is measured for each priced pool, and for the trial: its whole bill.
const Cost = "cost"

// Bill is the trial's Cost.
var Bill = Metric{Scope: ScopeTrial, Name: Cost, Unit: Money}
