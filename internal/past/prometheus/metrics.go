package prometheus

// metric is one that is read. If it has a mend, its absence is reported.
type metric struct {
	name, gives, mend string
	// pattern matches the names that it has had in different releases.
	pattern string
	// clusterWide means that it is of no namespace.
	clusterWide bool
}

const (
	scrapeState = "scrape kube-state-metrics"
	keepMetric  = "do not drop it in the scrape"
	scrapeRay   = "if you run Ray Serve, scrape port 8080 of every Ray pod"
)

// Of kube-state-metrics.
var (
	nodeAllocatable = &metric{name: "kube_node_status_allocatable", gives: "the pools of nodes", mend: scrapeState, clusterWide: true}
	nodeLabels      = &metric{name: "kube_node_labels", gives: "the pools' names", clusterWide: true}
	nodeTaints      = &metric{name: "kube_node_spec_taint", gives: "the pools' taints", clusterWide: true}

	podInfo      = &metric{name: "kube_pod_info", gives: "which pods are whose", mend: scrapeState}
	podCreated   = &metric{name: "kube_pod_created", gives: "when each pod was made", mend: keepMetric}
	podScheduled = &metric{name: "kube_pod_status_scheduled_time", gives: "when it got its node", mend: keepMetric}
	podStarted   = &metric{name: "kube_pod_container_state_started", gives: "when it began to run", mend: keepMetric}
	podReady     = &metric{name: "kube_pod_status_ready_time", gives: "when a RayJob's cluster was ready"}
	podCompleted = &metric{name: "kube_pod_completion_time", gives: "when a pod ended", mend: keepMetric}
	podPhase     = &metric{name: "kube_pod_status_phase", gives: "which pods have ended for good"}
	podRequests  = &metric{name: "kube_pod_container_resource_requests", gives: "the jobs' sizes", mend: keepMetric}
	initRequests = &metric{name: "kube_pod_init_container_resource_requests", gives: "what init containers add to them"}
	initInfo     = &metric{name: "kube_pod_init_container_info", gives: "which of those are sidecars"}
	podLabels    = &metric{name: "kube_pod_labels", gives: "each job's queue"}

	jobCreated     = &metric{name: "kube_job_created", gives: "when each Job was submitted", mend: "if you run Jobs, " + scrapeState}
	jobStarted     = &metric{name: "kube_job_status_start_time", gives: "when it was admitted", mend: keepMetric}
	jobCompleted   = &metric{name: "kube_job_status_completion_time", gives: "when it ended", mend: keepMetric}
	jobFailed      = &metric{name: "kube_job_failed", gives: "which Jobs ended by failing"}
	jobSuspended   = &metric{name: "kube_job_status_suspended", gives: "which Jobs were held in a queue"}
	jobParallelism = &metric{name: "kube_job_spec_parallelism", gives: "how many pods a Job ran at once", mend: keepMetric}
	jobOwner       = &metric{name: "kube_job_owner", gives: "which Jobs only submit a RayJob"}
	jobLabels      = &metric{name: "kube_job_labels", gives: "each Job's queue"}
)

// Of kube-scheduler, Kueue and KubeRay.
var (
	podPriority = &metric{name: "kube_pod_resource_request", gives: "the jobs' priorities"}

	queueQuota = &metric{
		name: "kueue_cluster_queue_nominal_quota", gives: "the queues' quotas and cohorts", clusterWide: true,
		mend: "if you run Kueue, scrape it, and set metrics.enableClusterQueueResources in its configuration",
	}
	queueAdmitted = &metric{name: "kueue_admitted_workloads_total", gives: "which queues are in use", clusterWide: true}
	queueCycles   = &metric{name: "kueue_admission_attempt_duration_seconds", gives: "whether Kueue kept up with its queues",
		clusterWide: true}
	queuePreempted = &metric{name: "kueue_preempted_workloads_total", gives: "whether the queues preempt", clusterWide: true}

	rayJobStatus = &metric{
		name: "kuberay_job_deployment_status", gives: "when each RayJob was submitted, to within a scrape",
		mend: "if you run RayJobs, scrape KubeRay 1.4 or later, started with --enable-metrics",
	}
	rayJobDuration = &metric{name: "kuberay_job_execution_duration_seconds", gives: "when it ended", mend: keepMetric}
)

// Of Ray Serve.
var (
	httpRequests   = &metric{name: "ray_serve_num_http_requests_total", gives: "the loads' rates and failures", mend: scrapeRay}
	httpLatency    = &metric{name: "ray_serve_http_request_latency_ms", gives: "their latencies", mend: keepMetric}
	handlerLatency = &metric{name: "ray_serve_deployment_processing_latency_ms", gives: "the handlers' times", mend: scrapeRay}
	replicaHealthy = &metric{name: "ray_serve_deployment_replica_healthy", gives: "the numbers of replicas"}
	replicaOngoing = &metric{name: "ray_serve_replica_processing_queries", gives: "their means, by Little's law", mend: keepMetric}
)

// Of vLLM. Older releases of Ray keep the colon in its names.
var (
	promptTokens = ofVLLM("request_prompt_tokens", "the tokens of a prompt", "if you serve an LLM, set log_engine_metrics in its config")
	outputTokens = ofVLLM("request_generation_tokens", "the tokens of a reply", keepMetric)
	firstToken   = ofVLLM("time_to_first_token_seconds", "the time to the first token", keepMetric)
	laterTokens  = ofVLLM("request_time_per_output_token_seconds", "the time for each later token", "")
	wholeRequest = ofVLLM("e2e_request_latency_seconds", "how many requests an engine had at once", keepMetric)

	promptTotal = ofVLLM("prompt_tokens_total", "the mean tokens of a prompt", keepMetric)
	outputTotal = ofVLLM("generation_tokens_total", "the mean tokens of a reply", keepMetric)
	running     = ofVLLM("num_requests_running", "the mean time for a token, by Little's law", "")
	waiting     = ofVLLM("num_requests_waiting", "the mean wait for an engine", keepMetric)
)

func ofVLLM(name, gives, mend string) *metric {
	return &metric{name: "ray_vllm_" + name, pattern: "ray_vllm[_:]" + name, gives: gives, mend: mend}
}
