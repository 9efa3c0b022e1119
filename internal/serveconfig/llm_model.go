package serveconfig

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/raysim/raysim/internal/input"
)

// LLM is one of llm_configs: the vLLM engine in each replica of a deployment.
type LLM struct {
	// Model is the id by which a request asks for it.
	Model string
	// MaxSeqs, MaxBatchedTokens and MaxModelLen are engine_kwargs' max_num_seqs, max_num_batched_tokens and max_model_len,
	// or 0 where vLLM chooses.
	MaxSeqs, MaxBatchedTokens, MaxModelLen int
	// StreamBatching is how often a stream's tokens are passed on, the first one too. 0 passes each on at once.
	StreamBatching time.Duration

	TensorParallel, PipelineParallel int
	// Accelerator is the type that each bundle asks for, or "".
	Accelerator string
	// InFile means that the config is a file's path, which stands in Model. All else is then a default.
	InFile bool
	// Path leads to the config, as in "applications.0.args.llm_configs.1".
	Path string
}

// AcceleratorPrefix begins the name of the resource that Ray gives a node for its type of accelerator.
const AcceleratorPrefix = "accelerator_type:"

// mostDevices is the limit for one replica.
const mostDevices = 4096

// buildLLMDeployment is build_llm_deployment, with LLMServer.get_deployment_options.
func buildLLMDeployment(config section) built {
	config = config.sift(llmConfigLevel)
	loading := config.mapping("model_loading_config").sift(modelLoadingLevel)
	llm := &LLM{Model: loading.text("model_id", ""), Accelerator: readAccelerator(config), InFile: config.inFile,
		Path: config.indexedPath()}
	if _, isText := loading.values["model_id"].(string); !isText {
		loading.badValue("model_id", "the name by which requests ask for the model, as text")
	}
	config.choice("llm_engine", "vLLM")
	checkVariables(config.mapping("runtime_env"))
	llm.readEngine(config)
	llm.readExperimental(config.mapping("experimental_configs"))

	options := config.mapping("deployment_config")
	for _, key := range []string{"placement_group_bundles", "placement_group_strategy", "max_replicas_per_node"} {
		if options.has(key) {
			options.report(DeployFailed, key, "a model's deployment_config cannot have "+key+", as ray.serve.llm makes the placement group",
				"remove it; the model's placement_group_config sets the bundles and their strategy")
		}
	}
	if options.values["num_replicas"] == "auto" && !config.release.has(autoReplicas) {
		options.report(DeployFailed, "num_replicas", "before Ray 2.55, a model's deployment_config takes no num_replicas of auto",
			"remove it, and give an autoscaling_config with max_replicas and target_ongoing_requests")
	}
	options = options.sift(decoratorLevel)
	name := options.text("name", strings.NewReplacer("/", "--", ".", "_").Replace(llm.Model))
	options.values = withLLMDefaults(options, nil)
	options.values["name"] = "LLMServer:" + name
	delete(options.values, "max_replicas_per_node")
	options.values["placement_group_bundles"], options.values["placement_group_strategy"] = llm.placement(config, options)
	return built{options: options, path: options.indexedPath(), llm: llm}
}

// acceleratorTypes are those of ray.util.accelerators, with the first release that has each if that is after 2.52.
var acceleratorTypes = func() map[string]Release {
	types := map[string]Release{"MXC500": 53, "MXC550": 53, "TPU-V7X": 54}
	for name := range strings.FieldsSeq(`V100 P100 T4 P4 K80 A10G L4 L40S A100 A100-40G A100-80G H100 H200 H20 B200
		Intel-GPU-Max-1550 Intel-GPU-Max-1100 Intel-GAUDI AMD-Instinct-MI100 AMD-Instinct-MI210 AMD-Instinct-MI250X
		AMD-Instinct-MI250X-MI250 AMD-Instinct-MI300A AMD-Instinct-MI300X-OAM AMD-Instinct-MI300X-HF AMD-Instinct-MI308X
		AMD-Instinct-MI325X-OAM AMD-Instinct-MI350X-OAM AMD-Instinct-MI355X-OAM AMD-Radeon-R9-200-HD-7900 AMD-Radeon-HD-7900
		aws-neuron-core TPU-V2 TPU-V3 TPU-V4 TPU-V5P TPU-V5LITEPOD TPU-V6E Ascend910B Ascend910B4`) {
		types[name] = 0
	}
	return types
}()

// AcceleratorIn finds one of Ray's types among the words of a product's name, such as nvidia-tesla-t4, or gives "".
func AcceleratorIn(product string) string {
	for word := range strings.FieldsFuncSeq(strings.ToUpper(product), func(r rune) bool { return strings.ContainsRune("-_ ", r) }) {
		if _, known := acceleratorTypes[word]; known {
			return word
		}
	}
	return ""
}

func readAccelerator(config section) string {
	const key = "accelerator_type"
	name := config.text(key, "")
	if name == "A10" {
		name = "A10G"
	}
	if since, known := acceleratorTypes[name]; !config.has(key) || known && !config.release.before(since) {
		return name
	}
	meant := AcceleratorIn(name)
	if meant == "" && config.release > newestRead {
		config.report(Surprising, key, fmt.Sprintf("the application fails on the accelerator_type %q, unless a release after 2.%d added it",
			name, newestRead), "")
		return name
	}
	mend := "use a type of ray.util.accelerators, such as L4, A100 or H100"
	if meant != "" && meant != name {
		mend = fmt.Sprintf("did you mean %q?", meant)
	}
	config.report(DeployFailed, key, fmt.Sprintf("Ray knows no accelerator_type %q", name), mend)
	return ""
}

// engineKeys are the engine_kwargs that raysim reads. vLLM has many more.
var engineKeys = strings.Fields("tensor_parallel_size pipeline_parallel_size max_num_seqs max_num_batched_tokens max_model_len")

func (l *LLM) readEngine(config section) {
	engine := config.mapping("engine_kwargs")
	l.TensorParallel, l.PipelineParallel = devices(engine, "tensor_parallel_size"), devices(engine, "pipeline_parallel_size")
	if l.TensorParallel*l.PipelineParallel > mostDevices {
		engine.report(DeployFailed, "tensor_parallel_size",
			fmt.Sprintf("a replica would have %d devices, past raysim's limit of %d", l.TensorParallel*l.PipelineParallel, mostDevices), "")
		l.TensorParallel, l.PipelineParallel = 1, 1
	}
	l.MaxSeqs, l.MaxBatchedTokens = engine.count("max_num_seqs", 0, oneOrMore), engine.count("max_num_batched_tokens", 0, oneOrMore)
	// Newer engines take -1 for as much as fits.
	l.MaxModelLen = engine.unreported().count("max_model_len", 0, oneOrMore)
	if l.MaxBatchedTokens > 0 && l.MaxBatchedTokens < l.MaxSeqs {
		engine.report(DeployFailed, "max_num_batched_tokens",
			fmt.Sprintf("vLLM does not start with a max_num_batched_tokens of %d, below the max_num_seqs of %d",
				l.MaxBatchedTokens, l.MaxSeqs),
			"raise max_num_batched_tokens")
	}
	for _, key := range slices.Sorted(maps.Keys(engine.values)) {
		checkEngineKey(engine, key)
	}
	if engine.values["disable_log_stats"] == true && config.values["log_engine_metrics"] != false && !config.release.llmUnread() {
		engine.report(DeployFailed, "disable_log_stats",
			"disable_log_stats cannot be true while log_engine_metrics is, as it is by default",
			"remove it, or set log_engine_metrics to false")
	}
}

func devices(engine section, key string) int {
	if n, isNumber := engine.values[key].(float64); isNumber && n >= 1 && n == math.Trunc(n) {
		return int(min(n, mostDevices+1))
	}
	if engine.has(key) {
		engine.badValue(key, "a whole number above 0, without quotes")
	}
	return 1
}

// notTheEngines are keys of other levels that vLLM is sure to lack.
var notTheEngines = strings.Fields("accelerator_type num_replicas max_ongoing_requests max_queued_requests autoscaling_config num_gpus")

func checkEngineKey(engine section, key string) {
	// Further off, a key may be another of vLLM's.
	const typo = 2
	value, nearest := engine.values[key], input.Nearest(key, engineKeys)
	switch home := homeOf(key, llmLevels); {
	case slices.Contains(engineKeys, key):
	case key == "model" || key == "served_model_name":
		engine.report(DeployFailed, key, "engine_kwargs cannot have "+key, "remove it; model_loading_config has model_id and model_source")
	case key == "distributed_executor_backend" && value != "ray" && !engine.release.llmUnread() && !usesCPU(*engine.parent):
		engine.report(DeployFailed, key, "a model on GPUs takes only ray as its distributed_executor_backend", "remove it")
	case strings.Contains(key, "-"):
		engine.report(DeployFailed, key, "vLLM has no engine argument "+key,
			fmt.Sprintf("did you mean %q?", strings.ReplaceAll(strings.TrimLeft(key, "-"), "-", "_")))
	case nearest != "" && levenshtein.ComputeDistance(key, nearest) <= typo:
		engine.report(DeployFailed, key, "vLLM has no engine argument "+key, fmt.Sprintf("did you mean %q?", nearest))
	case home == autoscalingLevel || home == modelLoadingLevel || slices.Contains(notTheEngines, key):
		engine.reportMove(DeployFailed, key, "vLLM has no engine argument "+key, home)
	case key == "data_parallel_size" && value != 1.0:
		engine.report(NotModelled, key, key+" is not simulated: a replica is one engine", "")
	}
}

func (l *LLM) readExperimental(s section) {
	const usualBatching = 50
	milliseconds := min(s.number("stream_batching_interval_ms", usualBatching, nonNegative), math.MaxInt32)
	l.StreamBatching = time.Duration(milliseconds * float64(time.Millisecond))
	const instead = "set num_replicas under args.ingress_deployment_config"
	for _, key := range []string{"num_router_replicas", "num_ingress_replicas"} {
		switch {
		case !s.has(key):
		case s.release.before(oldestLLMRead):
			s.report(NotModelled, key, key+" is not simulated: the ingress has twice the models' replicas", "")
		case key == "num_router_replicas":
			s.report(DeployFailed, key, "experimental_configs cannot have "+key, instead)
		default:
			s.report(Ignored, key, "nothing reads "+key+", so the ingress keeps its size", instead)
		}
	}
}

func usesCPU(config section) bool { return config.values["use_cpu"] == true }

// placement is VLLMEngineConfig.placement_bundles, with the replica's own resources added to the first, and placement_strategy.
func (l *LLM) placement(config, options section) (list []any, strategy string) {
	group := config.mapping("placement_group_config").sift(placementLevel)
	each := map[string]float64{"GPU": 1}
	if usesCPU(config) {
		each = map[string]float64{"CPU": 1}
	} else if group.has("bundle_per_worker") {
		each = workerBundle(group.mapping("bundle_per_worker"))
	}
	bundles := slices.Repeat([]map[string]float64{each}, l.TensorParallel*l.PipelineParallel)
	if len(group.values) > 0 && !group.has("bundle_per_worker") {
		bundles = l.ownBundles(group)
	}
	onGPUs := !usesCPU(config) && slices.ContainsFunc(bundles, func(b map[string]float64) bool { return b["GPU"] > 0 })
	if !onGPUs && config.release.has(cpuEngines) {
		l.Accelerator = ""
	}
	var actor Deployment
	actor.readResources(options.unreported().mapping("ray_actor_options"))
	for i, bundle := range bundles {
		amounts := maps.Clone(bundle)
		if _, stated := amounts[AcceleratorPrefix+l.Accelerator]; l.Accelerator != "" && !stated {
			amounts[AcceleratorPrefix+l.Accelerator] = 0.001
		}
		if i == 0 {
			for name, amount := range actor.Resources {
				amounts[name] += amount
			}
		}
		values := map[string]any{}
		for name, amount := range amounts {
			values[name] = amount
		}
		list = append(list, values)
	}
	return list, group.choice("strategy", strategies...)
}

// ownBundles are those of a placement_group_config. There is at least one.
func (l *LLM) ownBundles(group section) (bundles []map[string]float64) {
	withGPU, largest := 0, 0.0
	for _, item := range group.list("bundles") {
		bundle := workerBundle(item)
		bundles, largest = append(bundles, bundle), max(largest, bundle["GPU"])
		if bundle["GPU"] > 0 {
			withGPU++
		}
	}
	workers := l.TensorParallel * l.PipelineParallel
	if len(bundles) == 0 {
		group.report(DeployFailed, "bundles", "placement_group_config has no bundles", "list them, one for each GPU, or remove it")
		return []map[string]float64{{}}
	}
	if !usesCPU(*group.parent) && (largest > 1 || withGPU > 0 && withGPU < workers) {
		group.report(Surprising, "bundles",
			fmt.Sprintf("vLLM's Ray executor starts only with a bundle of at most 1 GPU for each of its %d "+
				"workers; raysim places these bundles all the same", workers), "list one bundle for each GPU")
	}
	return bundles
}

// workerBundle is a BundleConfig, which has a GPU unless it says otherwise.
func workerBundle(s section) map[string]float64 {
	bundle := s.amounts()
	if !s.has("GPU") {
		bundle["GPU"] = 1
	}
	return bundle
}
