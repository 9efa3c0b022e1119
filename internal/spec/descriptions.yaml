# What the JSON Schema, and so docs/scenario-fields.md, says of each field: by the Go type that has the field, and then by its key.
# Defaults that SetDefaults fills in are added from there. A test fails on a field without an entry, and on an entry without a field.

document:
  apiVersion: The format of the file.
  kind: The kind of the file.
  name: The scenario's name in reports. By default it is the file's name.
  description: Free text about the scenario.
  params: Parameters with their default values. The scenario and its manifests use them as `${name}`, and `--set name=value` overrides one.
  trials: How many times the scenario is played. By default it is as many as can show `maxFlakeRate`, or else 1.
  seed: The seed of the first trial, from which the other seeds follow. It is 1 by default, and `--seed` overrides it.
  maxFlakeRate: The highest failure rate that still passes. Without it, any failure fails the run.
  environment: What the simulator assumes about the cluster. All of it is optional, and a run on your own cluster ignores it.
  steps: What happens and what must hold, in order. The first failure ends the trial.
  recorded: Figures of what really happened, as `raysim init --from` writes them. The report prints them beside the simulated ones.
recorded:
  name: The figure, such as `waitP95`, `queues.NAME.waitP95` or `loads.NAME.p99Ms`.
  real: Its real value, in the unit that the JSON of a result uses.
  fitted: Says that the scenario was fitted to this figure, so that a match proves nothing.

Environment:
  kubernetes: The control plane.
  kuberay: The KubeRay operator.
  kueue: Kueue's version, and the fields of its `v1beta2` Configuration that are modelled.
  ray: Ray itself.
  coscheduling: >-
    The Coscheduling plugin. Setting this starts the scheduler `scheduler-plugins-scheduler`, as `batchScheduler: scheduler-plugins` does.
  kai: KAI Scheduler. Setting this starts it.
  yunikorn: >-
    YuniKorn's queues, written as one partition of its `queues.yaml`. Setting this starts it. With neither field, each namespace has a
    queue with no limit.
  snapshot: A dump of `kubectl get -o yaml` or `-o json` to start from, with its statuses and placements.
  timing: >-
    The delays that no manifest states. It may also be the word `instant`, or the path of a profile that `raysim calibrate` wrote.
    Controllers keep their own periods and back-offs, whatever is set here. Only the starts of Ray's head and of Serve were measured;
    the other defaults are plausible for a cloud cluster, and no more.
  nodePools: Sets of identical nodes. Node objects may also simply be applied.
  serve: What the code of your Serve deployments does, and what Serve itself costs.
  images: The images that do not pull like the rest, by the name that pods give.
  clusterAutoscaler: "Cluster Autoscaler's flags, in camel case. It acts on the pools that have `autoscale: true`."
  karpenter: What the cloud offers to Karpenter, and the controller's own settings. It acts on the NodePools that are applied.
Kubernetes:
  version: The version of Kubernetes. Messages, and some rules of the scheduler and the controllers, follow it.
  percentageOfNodesToScore: The scheduler's setting of that name. With 0 it is 50%, falling to 5% as the cluster grows.
  extendedResourceToleration: >-
    The admission plugin that lets a pod tolerate the taint of each extended resource that it requests. It is on by default where the
    Nodes are GKE's, EKS's or AKS's.
KubeRay:
  version: The version of KubeRay. A field of a manifest that this version lacks has no effect.
  batchScheduler: The gang scheduler that the operator is set up for. `kubernetes` stands for its feature gate `KubernetesWAS`.
  updatePodGroups: >-
    Models an operator that keeps the scheduler-plugins PodGroup in step with its cluster, and deletes it on a suspend. No release does.
  randomPodDelete: The operator's `ENABLE_RANDOM_POD_DELETE`.
  featureGates: The alpha gates that are on, so that their fields pass validation.
  reconcileConcurrency: >-
    How many RayClusters the operator works on at once. It makes a cluster's pods one by one, so a large cluster holds up the rest.
  qps: The operator's limit on writes a second.
  burst: How many writes the operator may make at once before `qps` applies.
  watchNamespace: The only namespaces that the operator sees, with commas between.
  probesInjection: The operator's `ENABLE_PROBES_INJECTION`.
  redisCleanup: The operator's `ENABLE_GCS_FT_REDIS_CLEANUP`.
  deleteFinishedRayJobs: The operator's `DELETE_RAYJOB_CR_AFTER_JOB_FINISHES`.
Kueue:
  version: The version of Kueue.
  manageJobsWithoutQueueName: Has Kueue hold jobs that name no queue.
  managedJobsNamespaceSelector: The namespaces whose jobs Kueue manages. By default these are all but `kube-system` and `kueue-system`.
  waitForPodsReady: Evicts workloads whose pods do not become ready. It is on where it is set, and by default from Kueue 0.19.
  fairSharing: Orders admission and preemption within a cohort by how much each queue borrows. It is on where it is set.
  resources: What Kueue leaves out of a pod's requests.
  featureGates: The feature gates that the model knows.
WaitForPodsReady:
  timeout: How long an admitted workload's pods may take to become ready.
  recoveryTimeout: How long a running workload may have a pod that is not ready. By default it is `timeout`, and `0s` turns it off.
  blockAdmission: Admits no other workload while one waits for its pods.
  requeuingStrategy: When and where an evicted workload returns to its queue.
RequeuingStrategy:
  timestamp: Which time orders the workload in its queue from then on.
  backoffLimitCount: A workload that would be requeued more often than this is deactivated. By default there is no limit.
  backoffBaseSeconds: The first back-off, which then doubles.
  backoffMaxSeconds: The longest back-off.
FairSharing:
  preemptionStrategies: "`LessThanOrEqualToFinalShare`, `LessThanInitialShare`, or by default both."
Resources:
  excludeResourcePrefixes: Resources whose names begin so need no quota.
Gates:
  ElasticJobsViaWorkloadSlices: Lets an annotated job be resized without queueing again. It is on by default from Kueue 0.18.
  DisableWaitForPodsReady: Turns off the `waitForPodsReady` that Kueue 0.19 has by default.
  FairSharingPreemptWithinNominal: Kueue's gate of that name.
  FairSharingPrioritizeNonBorrowing: Kueue's gate of that name.
  PartialAdmission: Kueue's gate of that name.
  PrioritySortingWithinCohort: Kueue's gate of that name.
  ReclaimablePods: Kueue's gate of that name.
  SchedulerLongRequeueInterval: Kueue's gate of that name.
  SchedulerTimestampPreemptionBuffer: Kueue's gate of that name.
Ray:
  version: The version of Ray. By default it is the tag of the head's image, or else `rayVersion`, or else 2.52.1.
  memory: The memory that Ray's own processes take. What is left out has the size that was measured.
RayMemory:
  head: A head with no work. By default it takes 965Mi, or 436Mi without the dashboard's subprocesses.
  worker: A worker with no work. By default it takes 242Mi.
  process: The process of each task or actor, before its own `uses`. By default it takes 45Mi.
Coscheduling:
  permitWaitingTime: How long placed pods wait for the rest of their gang. The Helm chart sets 10s.
  podGroupBackoff: How long a gang that was rejected is not tried again.
KAI:
  stalenessGracePeriod: How long a gang may run below its minimum before the rest of it is evicted.
YuniKorn:
  placementrules: The rules that send an application to a queue, in the order in which they are tried.
  queues: The tree of queues.
YuniKornRule:
  name: Sends an application to the queue that it names (`provided`), to that of its namespace (`tag`), or to one queue (`fixed`).
  value: The tag, or the fixed queue.
  create: Creates the queue if it is missing.
YuniKornQueue:
  name: The queue's name.
  parent: Makes it a queue that holds only other queues.
  resources: Its limits, with `vcore` for CPUs.
  maxapplications: How many applications may run in it and below it.
  properties: Its properties, as in `queues.yaml`.
  queues: The queues below it, each written as this one is.
YuniKornResources:
  max: The most that the queue and all below it may use.
  guaranteed: It counts only in preemption, which is not modelled.
Timing:
  instant: >-
    Zeroes all delays but `apiCall`, `watch` and `schedulingAttempt`, and probes and grace periods too, so that a bound pod is Running and
    Ready at once. Delays that are given beside it still apply.
  apiCall: One write to the API server.
  watch: From a change until a controller acts on it.
  schedulingAttempt: One pod's turn in a scheduler.
  podSandbox: From binding until the pod has its network and volumes.
  imagePull: The pull of one image that the node lacks.
  initContainer: The run of one init container.
  containerStart: From the last init container until the pod is Running.
  podStop: From deletion until the containers have exited. It is at most the grace period.
  rayHeadStart: From the start of the head's container until its GCS answers.
  rayWorkerStart: From the start of a worker's container until it has joined the cluster.
  jobSubmit: From the start of a RayJob's submitter until the entrypoint runs.
  serveAppBuild: From a new Serve application's config until its code is imported.
  serveProcessStart: The start of a Serve proxy, or of a replica before its constructor.
  nodeStart: From the request for a node until it is Ready.
NodePool:
  name: The pool's name. Its nodes are called `NAME-0`, `NAME-1` and so on.
  count: The number of nodes at the start. By default it is `min`.
  min: The fewest nodes that Cluster Autoscaler or `raysim plan` may choose.
  max: The most nodes that Cluster Autoscaler or `raysim plan` may choose. By default it is `count`.
  autoscale: Lets Cluster Autoscaler move the count between `min` and `max`.
  resources: What each node has allocatable. `pods` is 110 by default.
  labels: Each node's labels.
  taints: Each node's taints.
  pricePerHour: The price of one node. It is billed from the machine's launch, so its start is paid for, until its Node is deleted.
  lifetime: The time until the cloud takes a spot node back. Its pods then fail at once, and the pool asks for a replacement.
  stockOut: When the cloud launches no node for this pool.
  speed: The speed of the CPU, drawn once for each node and trial. Serve's costs and a handler's `cpu` are stated for speed 1.
Taint:
  key: The taint's key.
  value: The taint's value.
  effect: The taint's effect.
  timeAdded: When the taint was added, as a Node has it.
StockOut:
  after: When the first stock-out begins. By default it is a draw of `every`, or else 0.
  for: How long each one lasts. Without it, the first never ends.
  every: The time from the end of one to the start of the next. Without it, there is only one.
Image:
  pull: How long the pull takes, or `never` for an image that does not exist or may not be pulled.
ClusterAutoscaler:
  expander: >-
    How it chooses among the pools that would help. `priority` takes the first that is listed. The default is `least-waste` from
    Kubernetes 1.33, and `random` before.
  scaleDownEnabled: Whether it removes nodes at all.
  scaleDownUnneededTime: How long a node must be unneeded before it is removed.
  scaleDownUnreadyTime: How long a node that is not Ready must be unneeded before it is removed.
  scaleDownDelayAfterAdd: How long no node is removed after any scale-up.
  scaleDownUtilizationThreshold: A node of which a greater share is requested is needed.
  scaleDownGpuUtilizationThreshold: A GPU node of whose GPUs a greater share is requested is needed.
  skipNodesWithLocalStorage: A pod with local storage keeps its node, unless it is annotated as safe to evict.
  skipNodesWithSystemPods: A pod in `kube-system` keeps its node, unless it is annotated as safe to evict.
  skipNodesWithCustomControllerPods: A pod of a custom controller, such as KubeRay, keeps its node unless it is annotated as safe to evict.
  maxNodeProvisionTime: How long it waits for a node that it has asked for.
Karpenter:
  instanceTypes: The machines that Karpenter may launch.
  zones: The zones in which every type is offered. By default it is any zone that is asked for.
  spotLifetime: The time until a spot node gets its notice. By default it never does.
  spotNotice: The time from a spot node's notice until the cloud takes it.
  interruptionQueue: Whether Karpenter hears of a spot node's notice. By default it does.
  batchIdleDuration: A batch of pending pods closes when no pod has come for this long.
  batchMaxDuration: The longest that a batch stays open.
  featureGates: The feature gates that the model knows.
KarpenterGates:
  SpotToSpotConsolidation: Lets a cheaper spot node replace a spot node.
InstanceType:
  name: The type's name, such as `g6.12xlarge`.
  resources: What the machine has. All of it counts against a NodePool's limits.
  reserved: The part that the system and DaemonSets take. Pods get the rest.
  labels: Its labels, beyond those that an EC2 name and the resources tell.
  pricePerHour: The price on demand, billed from the launch. Without it, the type is not offered on demand.
  spotPricePerHour: The price as spot. Without it, the type is not offered as spot.
  boot: The time from the launch until the node is Ready. By default it is `timing.nodeStart`.
Serve:
  handlers: >-
    What each deployment does with a request, by the deployment's name: it computes, waits, and then calls others in order. `{}` takes no
    time. A deployment without a handler answers at once too, but no rate or latency of a load that reaches it is judged.
  costs: The CPU time that Serve itself takes, on a node of speed 1. The word `none` sets all of it to zero.
Handler:
  mode: >-
    With `async`, the default, waits overlap, as they also do for a `def` in a thread pool. With `sync` a replica runs one request at a
    time, also those whose clients have left.
  cpu: The CPU time of a request, on a node of speed 1.
  wait: The time that a request spends without using the CPU.
  calls: The deployments that it awaits in turn, while it keeps its own slot.
  batch: >-
    Batches requests as `@serve.batch` does. `cpu` and `wait` are then those of one batch. A batch closes on its timeout, and then waits
    for the one before it to end.
  llm: Makes each replica a vLLM engine. It takes the place of `mode`, `wait`, `calls` and `batch`.
  startup: The time that a replica's constructor takes, such as loading a model.
  uses: The memory that each replica really takes.
  ingress: Marks the deployment that gets the HTTP requests. By default it is one that nobody calls.
  madeUp: Says that the times only stand in for real ones, as those that `raysim init` writes do. Every run then warns of it, unless a profile replaces them.
Batch:
  size: The most requests in a batch.
  timeout: How long a batch waits to fill.
LLM:
  measurements: >-
    Benchmarks of one engine: a file with the JSON of `vllm bench serve` or with CSV, or the CSV itself as a block of text. They are fitted
    once for all trials and candidates.
  maxSeqs: >-
    vLLM's `max_num_seqs`. By default it comes from `engine_kwargs`, or else is 256, or 1024 for an `accelerator_type` such as H100.
  maxBatchedTokens: >-
    vLLM's `max_num_batched_tokens`. By default it comes from `engine_kwargs`, or else is 2048, or 8192 for an `accelerator_type`
    such as H100.
  kvCacheTokens: What vLLM logs as `GPU KV cache size`. Without it, the cache never fills.
  measuredWith: The limits of the engine that was measured, where they were different. State them before you vary a limit.
EngineLimits:
  maxSeqs: Its `max_num_seqs`.
  maxBatchedTokens: Its `max_num_batched_tokens`.
  kvCacheTokens: Its `GPU KV cache size`.
ServeCosts:
  proxy: >-
    A request's cost to a busy proxy. It is up to half more in a process with little to do, and more on a busy node. A rejection or a 503
    costs 0.6 of a request more.
  replica: A request's cost to a busy replica, which varies in the same way.
  probe: The cost to each side of asking a replica for the length of its queue.
  await: What a handler that yields adds in the proxy. In the replica it adds two thirds more.
  wake: The added cost of the first message after a long idle time. The end of a process's own sleep costs a quarter of it.
  pause: The mean length of a stall, which comes once in 750 ms of CPU time.
  background: The cores that a head uses whatever the load. A worker is taken to use a quarter of that.

# A step has no type of its own.
step:
  id: >-
    Names the step in the key of a cause, in place of its position. A step's random draws go by its `id`, or else by its `name`, or else by
    its place among the steps of its verb. So adding or dropping a step leaves the draws of the others alone.
  set: Beside `apply`, changes these fields first. With several objects, a path is set in each that has a place for it.
  continueOnError: Beside `apply`, reports an object that is refused and goes on. Otherwise a refusal fails the step.
  refused: Beside `apply` or `patch`, expects the API server to refuse it.
  apply: Creates or updates objects, merging as `kubectl apply` does.
  patch: Sets fields of a live object. A Workload also goes by its job's name.
  delete: Deletes an object by its name, or those that a selector or an owner picks.
  complete: Ends the program of a Job or a RayJob now.
  wait: Lets time pass.
  await: >-
    Waits until named work, arrivals, faults or load have ended. `await: NAME` is the short form. If they never will, or work ran out of
    memory, the trial fails with the reason.
  stop: Ends the work, arrivals, faults or load of this name now. Copies that have arrived stay.
  expect: "Fails the trial unless a condition holds. `expect: CONDITION` is the short form, which checks it now."
  require: Skips the trial unless a condition holds, so that the trial counts neither as passed nor as failed.
  let: Gives names to the values of expressions. Later steps use them as `${NAME}`.
  meanwhile: Plays these steps beside the ones that follow. The trial ends once both have ended. Its variables and names are its own.
  tasks: Submits Ray tasks from a driver on the head, and moves on.
  actors: Creates Ray actors, and moves on.
  placementGroup: Reserves bundles, all or none, and moves on.
  train: >-
    Starts a run of Ray Train, and moves on. The run waits for all its workers, dies whole with any one, and resumes from its last
    checkpoint. `jobs[NAME]` has its `restarts` and `lost`, and the report its `gpuHoursLost`.
  requestResources: Calls Ray's `request_resources`. It replaces the last request, and an empty one withdraws it.
  load: Sends requests to a RayService, or in a real run to a URL. It has exactly one of `users`, `rate` and `requests`.
  arrivals: >-
    Applies a stream of copies of an object, and moves on. `count` or `duration` ends the stream, and with neither it runs until `stop`.
    `await` waits for the copies that have a runtime to end.
  fail: >-
    Makes a node go silent (`node`, `pool` or `hosting`), loses a head pod (`head`), or ends a container (`pod`, `selector` or `owner`). A
    container's pod stays, and its restart policy applies.
  drain: Cordons a node and evicts its pods, within their disruption budgets.
  faults: >-
    Repeats one `fail`, `drain` or `delete` at drawn intervals, and moves on. `count` or `duration` ends the stream, and with neither it
    runs until `stop`.
  restart: Stops a controller, and starts it again with nothing in its memory.
Ref:
  kind: The object's kind.
  name: The object's name.
  namespace: The object's namespace. Without it, `default` is tried first, and then the others.
Patch:
  set: The fields to set.
  refused: Expects the API server to refuse the change.
Delete:
  namespace: The namespace. Without it, a selector covers all namespaces, and a name is looked for in `default` first.
  selector: Deletes the objects that match, in place of one by name.
  owner: Takes only what is under this object. It needs no selector.
  count: Deletes only so many of the matches, drawn at random.
Complete:
  outcome: How it ends. By default the job's annotation `raysim/outcome` says, and otherwise it succeeds. Only a RayJob can be `stopped`.
Await:
  name: The name of an earlier step.
  within: Fails the trial if it has not ended by then.
Expect:
  name: The name in reports. With `within`, the time until the condition became true is reported as a figure of this name.
  that: The condition.
  within: The condition must become true within this time.
  for: The condition must stay true for this long. With `within`, the whole stretch must lie inside that time.
Submission:
  name: Lets `await`, `stop` and expressions refer to this work.
  cluster: A RayCluster, or the RayJob or RayService that owns one. The work waits until its head is up.
Tasks:
  count: The number of tasks.
  resources: Each task's `CPU`, `GPU`, `memory` in bytes, or custom resources. `CPU` is 1 unless it is given.
  duration: How long each task runs.
  strategy: Ray's scheduling strategy.
  uses: The memory that each task really takes, where the resource `memory` only reserves.
  maxRetries: How often a task whose node dies runs again.
  labelSelector: "The labels that a worker group must have, such as `{zone: west}`. A value may be `!a`, `in(a,b)` or `!in(a,b)`."
Actors:
  count: The number of actors.
  resources: Each actor's Ray resources. With none, an actor needs 1 CPU to be placed and holds none. With any, `CPU` is 1 by default.
  duration: How long each actor lives once it is placed. Without it, they live until `stop`.
  strategy: Ray's scheduling strategy.
  uses: The memory that each actor really takes, where the resource `memory` only reserves.
  maxRestarts: How often an actor that dies is started again. By default it never is.
  detached: The actors have no driver, and with GCS fault tolerance they outlive the head.
  labelSelector: The labels that a worker group must have, as for `tasks`.
Uses:
  memory: What it takes beyond the size of its process.
  objectStore: What it keeps in the object store. Tasks and actors that state `memory` and not this are taken to fill the store.
PlacementGroup:
  bundles: The Ray resources of each bundle.
  strategy: How the bundles are spread over the workers.
  duration: How long the group is held once it is placed. Without it, it is held until `stop`.
  labelSelector: The labels that every bundle's worker group must have, as for `tasks`.
Train:
  workers: The number of workers.
  resources: Each worker's Ray resources. With none it takes 1 CPU, and with any it takes only those.
  labelSelector: The labels that a worker group must have, as for `tasks`.
  strategy: How the workers are spread.
  duration: How long all workers must have run together.
  checkpointEvery: How often the run saves its progress. Without it, the run starts from zero after a failure.
  maxFailures: How often the run is tried again after a failure. By default it never is.
RequestResources:
  cpus: So many bundles of 1 CPU.
  bundles: The Ray resources of each bundle.
Load:
  name: The load's key in `loads`, and its name for `await` and `stop`.
  service: The RayService that gets the requests.
  url: Where the requests go in a real run, in place of `service`.
  method: The HTTP method.
  path: The path. In the simulator it picks the application, which is the first by default. In a real run it is `/` by default.
  headers: The headers, for a real run.
  body: The body, for a real run.
  users: So many users each send a request, wait for the reply, and think, in a closed loop.
  think: A user's pause between a reply and the next request.
  rate: So many requests a second are sent, whatever the replies do.
  requests: >-
    A CSV file with a `time` for each request, and for a language model its `input_tokens` and `output_tokens`. The usual other names do
    too, such as `TIMESTAMP`, `ContextTokens` and `GeneratedTokens`. The load ends with its last answer.
  tokens: The lengths of each request to a language model.
  model: The `model_id` to ask, where an application has several.
  duration: >-
    How long requests are sent. The load then waits for those that are still out, which count in all figures but the rate. `stop` cancels
    them instead.
  count: In place of `duration`, so many requests are sent, and the load ends with the last answer.
  timeout: How long the client waits for a reply. With tokens the default is 10m. Latency runs from when the request was due.
  background: Moves on to the next step at once. Such a load needs no duration, and `await` and `stop` take its name.
  window: The time that `loads[NAME].rps` and the like cover, in whole seconds.
  client: The load generator, which the simulator runs on the head's node.
Tokens:
  input: The tokens of the prompt.
  output: The tokens of the answer.
Client:
  cpu: The CPU time that it spends on a request.
  cpuLimit: The CPU limit of its container.
  newConnections: Opens a connection for each request, so that a Service spreads them as an ingress would.
Arrivals:
  name: The stream's name, which is the object's by default. The copies are called `NAME-0`, `NAME-1` and so on.
  apply: The object or the file to copy.
  set: Changes these fields in each copy, as beside `apply`.
  count: The number of copies.
  duration: How long copies keep coming.
  every: The time before each copy. Without it, all come at once.
  runtime: How long each copy runs. A kind that cannot finish is deleted after this time.
  trace: A CSV file with a row for each copy.
  continueOnError: Reports a copy that is refused, and goes on without it.
NodeChoice:
  node: The node, by name.
  pool: Draws a node of this pool that holds the scenario's pods. Within `faults`, any node of the pool may be drawn.
  hosting: Draws a node that holds such a pod.
Pods:
  owner: Only the pods under this object.
  selector: Only the pods that match.
Fail:
  head: Loses the head pod of this RayCluster, RayJob or RayService.
  for: The time until the node is back. Without it, it never is.
  notice: Makes the fault a reclaim. The cloud says so, and takes the node after this time.
  deletedAfter: The cloud deletes the Node of the silent machine after this time.
ContainerChoice:
  pod: Ends a container of this pod.
  selector: Ends a container of each pod that matches.
  owner: Ends a container of each pod under this object.
  namespace: The namespace of the pods whose container ends.
  count: Strikes only so many of the pods that `selector` or `owner` picks, drawn at random.
  container: The name of the container to end. By default it is the first.
  reason: Why the container ends.
  exitCode: The container's exit code. By default it is 137 for `OOMKilled`, and otherwise 1.
Drain:
  for: The time until the node is uncordoned. Without it, it never is.
Faults:
  name: The stream's name, for `await` and `stop`.
  every: The time before each fault.
  count: The number of faults.
  duration: How long faults keep coming.
  fail: The fault, written as the step `fail` is.
  drain: The fault, written as the step `drain` is.
  delete: The fault, written as the step `delete` is.
Restart:
  controller: The controller.
  for: How long it is down.
