package serve

import (
	"fmt"
	"slices"
	"strconv"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{
	{Name: "Serve", Leads: 12, Joins: 6, Slot: "serve", OnlySimulated: true, Add: addChains},
	{Name: "language models", Leads: 6, Slot: "serve", OnlySimulated: true, Add: addModels},
}

// addChains has applications in which an ingress calls a model.
func addChains(d *model.Draft) {
	front := model.Field("Front", "cpu: 1ms", "calls: [Model]", d.Maybe(20, "mode: sync"))
	back := model.Field("Model", d.OneOf("cpu: 5ms", "cpu: {exponential: 40ms}", "wait: {uniform: [10ms, 3s]}"),
		d.Maybe(40, "mode: sync", "batch: {size: 4, timeout: 20ms}"), d.Maybe(40, "startup: 20s"), d.Maybe(20, "uses: {memory: 1500Mi}"))
	d.Set("serve", model.Field("handlers", front, back), d.Maybe(30, "costs: none"))
	deployment := func(name string) string {
		return model.Mapping(append(drawScaling(d), "name: "+name, "ray_actor_options: {num_cpus: "+d.OneOf("0", "0.25", "1")+"}")...)
	}
	application := func() string {
		return model.Mapping("name: app", "import_path: 'a:b'", model.List("deployments", deployment("Front"), deployment("Model")))
	}
	addServices(d, application, func(w *model.Workload) string { return d.Template(w, anyImage) }, func() string { return "" })
}

// anyBenchmark is made up.
const anyBenchmark = "concurrency,input_tokens,output_tokens,ttft_ms,tpot_ms\n1,500,50,60,20\n8,500,50,130,24\n32,500,50,250,35\n"

func addModels(d *model.Draft) {
	engine := model.Field("llm", "measurements: "+strconv.Quote(anyBenchmark), d.Maybe(60, "kvCacheTokens: 3000", "kvCacheTokens: 40000"))
	d.Set("serve", model.Field("handlers", model.Field("'LLMServer:chat'", engine, d.Maybe(50, "startup: 30s"))))
	d.Pools = append(d.Pools, &model.Pool{
		Name: "llm", Count: d.Between(1, 2), Labels: []string{"zone: west"},
		Fields: []string{"resources: {cpu: 8, memory: 61Gi, nvidia.com/gpu: 2}"},
	})
	application := func() string {
		arguments := model.Field("engine_kwargs", "max_model_len: 2048", d.Maybe(40, "max_num_seqs: 2", "max_num_seqs: 16"),
			d.Maybe(30, "max_num_batched_tokens: 256"), d.Maybe(20, "tensor_parallel_size: 2"))
		config := model.Mapping("model_loading_config: {model_id: chat}", arguments, model.Field("deployment_config", drawScaling(d)...))
		return model.Mapping("name: app", "import_path: 'ray.serve.llm:build_openai_app'",
			model.Field("args", model.List("llm_configs", config)))
	}
	worker := func(w *model.Workload) string {
		limits := "cpu: 3, memory: 12Gi, nvidia.com/gpu: " + d.OneOf("1", "2")
		return fmt.Sprintf("template: {metadata: {labels: {%s: %s}}, "+
			"spec: {containers: [{name: c, image: %s, resources: {limits: {%s}}}]}}", model.WorkloadLabel, w.Name, anyImage, limits)
	}
	addServices(d, application, worker, func() string {
		return "tokens: {input: {uniform: [1, " + d.OneOf("600", "2500") + "]}, output: {uniform: [1, 80]}}"
	})
}

const anyImage, startParams = "'ray:2.54.0'", "rayStartParams: {}"

func drawScaling(d *model.Draft) []string {
	size := fmt.Sprint("num_replicas: ", d.Between(1, 3))
	if d.Chance(50) {
		size = model.Field("autoscaling_config", fmt.Sprint("min_replicas: ", d.Between(0, 1)),
			fmt.Sprint("max_replicas: ", d.Between(1, 5)),
			fmt.Sprint("target_ongoing_requests: ", d.Between(1, 2)), d.Maybe(70, "upscale_delay_s: 3"),
			d.Maybe(70, "downscale_delay_s: 10"))
	}
	return []string{
		size, d.Maybe(60, "max_ongoing_requests: 2", "max_ongoing_requests: 20"), d.Maybe(25, "max_queued_requests: 3"),
		d.Maybe(20, "graceful_shutdown_timeout_s: 2"),
	}
}

// addServices makes most workloads services, each of which may get loads, other applications and another cluster.
func addServices(d *model.Draft, application func() string, worker func(*model.Workload) string, tokens func() string) {
	config := func() string {
		fields := model.Mapping(model.List("applications", application()), d.Maybe(20, "http_options: {request_timeout_s: 2}"))
		return "serveConfigV2: " + strconv.Quote(fields)
	}
	// A load takes its time from the steps that follow, so that their faults strike it.
	loads := 0
	load := func(w *model.Workload) string {
		loads++
		shape := d.OneOf("users: 3, think: {exponential: 1s}", "users: {ramp: {from: 0, to: 12, over: 30s}}, think: 500ms", "rate: 2",
			"rate: {poisson: 6}")
		return model.Field("load", fmt.Sprint("name: l", loads), "service: "+w.Name, shape, tokens(),
			fmt.Sprintf("duration: %dm", d.Between(1, 5)),
			d.Maybe(80, "background: true"), d.Maybe(30, "timeout: 3s"), d.Maybe(30, "client: {newConnections: true}"))
	}
	spec := func(w *model.Workload) []string {
		patch := func(set string) string { return model.Patch(w.Kind, w.Name, set) }
		d.MoveFor(w, 40, func() string { return load(w) })
		d.MoveFor(w, 8, func() string { return patch("spec." + config()) })
		d.MoveFor(w, 4, func() string { return "fail: {head: " + w.Name + "}" })
		d.MoveFor(w, 8, func() string {
			const head = "spec.rayClusterConfig.headGroupSpec.template.spec."
			return patch(head + "containers.c.env: [{name: V, value: v" + d.OneOf("1", "2") + "}]")
		})
		group := model.Mapping("groupName: w", fmt.Sprint("replicas: ", d.Between(1, 2)), "maxReplicas: 4", startParams, worker(w))
		cluster := []string{
			model.Field("headGroupSpec", startParams, d.Template(w, anyImage)), model.List("workerGroupSpecs", group),
			d.Maybe(25, "gcsFaultToleranceOptions: {redisAddress: 'redis:6379'}"),
		}
		fields := []string{config(), d.Suspend(w), "rayClusterDeletionDelaySeconds: " + d.OneOf("2", "60")}
		if !w.Queued && d.Chance(60) {
			cluster = append(cluster, "enableInTreeAutoscaling: true")
			fields = append(fields, d.Maybe(40, "upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: "+
				"{gatewayClassName: any, intervalSeconds: 5, stepSizePercent: 25, maxSurgePercent: 50}}"))
		}
		return slices.Concat(fields, []string{model.Field("rayClusterConfig", cluster...)})
	}
	d.Kinds = append(d.Kinds, model.WorkloadKind{APIVersion: rayv1.GroupVersion.String(), Kind: "RayService", Weight: 40, Spec: spec})
}
