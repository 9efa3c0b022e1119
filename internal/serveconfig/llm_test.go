package serveconfig

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
)

// withModel puts a model's keys on line 7.
func withModel(keys string) string {
	return "applications:\n- name: app\n  import_path: ray.serve.llm:build_openai_app\n  args:\n    llm_configs:\n" +
		"    - model_loading_config: {model_id: org/m-0.5b}\n      " + keys + "\n"
}

const firstModel = "applications.app.args.llm_configs.0"

var llmMistakes = []mistake{
	{text: withModel("engine_kwargs: {max_model_len: -1, data_parallel_size: 1, max_num_partial_prefills: 2, max_num_queued_tokens: 2}")},
	{text: withModel("deployment_config: {autoscaling_config: {min_replicas: 1, max_replicas: 2}}"), release: 52},
	{text: withModel("runtime_env: {working_dir: .}")},
	{text: withModel("accelerator_type: nvidia-l4"), release: 56, want: "deploy-failed 7 " + firstModel + ".accelerator_type",
		says: `"L4"`},
	{text: withModel("accelerator_type: X9"), want: "deploy-failed 7 " + firstModel + ".accelerator_type"},
	{text: withModel("accelerator_type: X9"), release: 56, want: "surprising 7 " + firstModel + ".accelerator_type"},
	{text: withModel("accelerator_type: TPU-V7X"), release: 53, want: "deploy-failed 7 " + firstModel + ".accelerator_type"},
	{text: withModel("tensor_parallel_size: 2"), want: "deploy-failed 7 " + firstModel + ".tensor_parallel_size", says: "engine_kwargs"},
	{text: withModel("engine_kwarg: {}"), want: "deploy-failed 7 " + firstModel + ".engine_kwarg", says: `"engine_kwargs"`},
	{text: withModel("accelerator_config: {}"), release: 56, want: "not-modelled 7 " + firstModel + ".accelerator_config"},
	{text: withModel("use_cpu: true"), release: 53, want: "deploy-failed 7 " + firstModel + ".use_cpu"},
	{text: withModel(`engine_kwargs: {tensor_parallel_size: "2"}`),
		want: "deploy-failed 7 " + firstModel + ".engine_kwargs.tensor_parallel_size"},
	{text: withModel("engine_kwargs: {tensor_parallel_size: 1e12}"),
		want: "deploy-failed 7 " + firstModel + ".engine_kwargs.tensor_parallel_size", says: "limit"},
	{text: withModel("engine_kwargs: {max-model-len: 8}"), want: "deploy-failed 7 " + firstModel + ".engine_kwargs.max-model-len"},
	{text: withModel("engine_kwargs: {max_num_seq: 8}"), want: "deploy-failed 7 " + firstModel + ".engine_kwargs.max_num_seq"},
	{text: withModel("engine_kwargs: {model: a}"), want: "deploy-failed 7 " + firstModel + ".engine_kwargs.model"},
	{text: withModel("engine_kwargs: {data_parallel_size: 2}"), want: "not-modelled 7 " + firstModel + ".engine_kwargs.data_parallel_size"},
	{text: withModel("deployment_config: {placement_group_strategy: PACK}"),
		want: "deploy-failed 7 " + firstModel + ".deployment_config.placement_group_strategy"},
	{text: withModel("deployment_config: {placement_group_bundles: [{GPU: 1}]}"),
		want: "deploy-failed 7 " + firstModel + ".deployment_config.placement_group_bundles"},
	{text: withModel("deployment_config: {max_replicas: 2}"),
		want: "deploy-failed 7 " + firstModel + ".deployment_config.max_replicas", says: "autoscaling_config"},
	{text: withModel("deployment_config: {num_replicas: 2, autoscaling_config: {max_replicas: 3}}"),
		want: "deploy-failed 7 " + firstModel + ".deployment_config.num_replicas"},
	{text: withModel("deployment_config: {num_replicas: auto}"), want: "deploy-failed 7 " + firstModel + ".deployment_config.num_replicas"},
	{text: withModel("deployment_config: {autoscaling_config: {max_replicas: 2, max_ongoing_requests: 9}}"),
		want: "misplaced 7 " + firstModel + ".deployment_config.autoscaling_config.max_ongoing_requests"},
	{text: withModel("placement_group_config: {strategy: PACK}"),
		want: "deploy-failed 7 " + firstModel + ".placement_group_config.bundles"},
	{text: withModel("placement_group_config: {bundles: [{GPU: 2}]}"),
		want: "surprising 7 " + firstModel + ".placement_group_config.bundles"},
	{text: withModel("experimental_configs: {num_ingress_replicas: 4}"),
		want: "ignored 7 " + firstModel + ".experimental_configs.num_ingress_replicas"},
	{text: withModel("\n    - model_loading_config: {model_id: org/m-0.5b}"),
		want: "deploy-failed 8 applications.app.args.llm_configs.1.model_loading_config"},
	{text: withModel("\n    - engine_kwargs: {}"),
		want: "deploy-failed 8 applications.app.args.llm_configs.1.model_loading_config.model_id"},
	{text: withModel("\n    - models/other.yaml"), want: "not-modelled 8 applications.app.args.llm_configs.1", says: "cannot read"},
	{text: withModel("\n  deployments: [{name: LLMServer}]"),
		want: "deploy-failed 8 applications.app.deployments.LLMServer.name", says: "OpenAiIngress, LLMServer:org--m-0_5b"},
	{text: withModel("\n  deployments: [{name: OpenAiIngress, num_replicas: 2}]"), release: 52},
	{text: withModel("\n  deployments: [{name: OpenAiIngress, num_replicas: 2}]"),
		want: "surprising 8 applications.app.deployments.OpenAiIngress.num_replicas"},
	{text: withModel("\n  deployments: [{name: 'LLMServer:org--m-0_5b', ray_actor_options: {num_cpus: 2}}]"),
		want: "deploy-failed 8 applications.app.deployments.LLMServer:org--m-0_5b.placement_group_bundles"},
	{text: withModel(""), release: 46, want: "not-modelled 3 applications.app.import_path"},
	{text: "applications:\n- {import_path: ray.serve.llm.build_openai_app}", want: "deploy-failed 2 applications.0.args.llm_configs"},
	{text: "applications:\n- {import_path: 'ray.serve.llm:build_llm_deployment'}", want: "deploy-failed 2 applications.0.import_path"},
	{text: "applications:\n- {import_path: 'ray.serve.llm:build_pd_openai_app'}", want: "not-modelled 2 applications.0.import_path"},
	{text: "applications:\n- {import_path: 'mine:app', args: {llm_configs: [a]}}", want: "not-modelled 2 applications.0.args"},
}

func TestWhatAModelBecomes(t *testing.T) {
	text := withModel("engine_kwargs: {max_num_seqs: 40, max_num_batched_tokens: 4096, max_model_len: 8192}")
	app := Read(text, 52).Applications[0]
	ingress, model := app.Deployments[0], app.Models()[0]
	want := &LLM{Model: "org/m-0.5b", MaxSeqs: 40, MaxBatchedTokens: 4096, MaxModelLen: 8192, StreamBatching: 50 * time.Millisecond,
		TensorParallel: 1, PipelineParallel: 1, Path: "applications.0.args.llm_configs.0"}
	if model.Name != "LLMServer:org--m-0_5b" || model.MaxOngoing != Unlimited || !reflect.DeepEqual(model.LLM, want) {
		t.Errorf("got %+v with %+v", model, model.LLM)
	}
	if ingress.Name != "OpenAiIngress" || ingress.Replicas != 1 || ingress.Autoscaling != nil || ingress.Models[0] != model.Name {
		t.Errorf("got %+v", ingress)
	}
	if again := new(Config).Update(&model, &model); again.LLM != model.LLM || !reflect.DeepEqual(again.Bundles, model.Bundles) {
		t.Errorf("an update made it %+v", again)
	}
}

func TestBundles(t *testing.T) {
	for _, c := range []struct {
		keys    string
		release Release
		want    string
	}{
		{"", 52, "PACK [CPU:1 GPU:1]"},
		{"engine_kwargs: {tensor_parallel_size: 2, pipeline_parallel_size: 2}", 52, "PACK [CPU:1 GPU:1] [GPU:1] [GPU:1] [GPU:1]"},
		{"accelerator_type: A10", 52, "PACK [CPU:1 GPU:1 accelerator_type:A10G:0.001]"},
		{"deployment_config: {ray_actor_options: {num_cpus: 4, num_gpus: 1}}", 52, "PACK [CPU:4 GPU:2]"},
		{"placement_group_config: {bundles: [{CPU: 2}, {GPU: 0.5}], strategy: SPREAD}", 52, "SPREAD [CPU:3 GPU:1] [GPU:0.5]"},
		{"use_cpu: true\n      accelerator_type: L4", 54, "PACK [CPU:2]"},
		{"placement_group_config: {bundle_per_worker: {CPU: 2}}\n      engine_kwargs: {tensor_parallel_size: 2}", 56,
			"PACK [CPU:3 GPU:1] [CPU:2 GPU:1]"},
	} {
		d := Read(withModel(c.keys), c.release).Applications[0].Models()[0]
		got := d.Strategy
		for _, bundle := range d.Bundles {
			got += " " + strings.TrimPrefix(fmt.Sprint(bundle), "map")
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.keys, got, c.want)
		}
	}
}

func TestTargetsByRelease(t *testing.T) {
	const scales = "deployment_config: {autoscaling_config: {max_replicas: 3}}"
	for _, c := range []struct {
		keys    string
		release Release
		want    float64
	}{
		{scales, 52, 2},
		{scales, 53, Unlimited},
		{"deployment_config: {autoscaling_config: {max_replicas: 3, target_ongoing_requests: 32}}", 54, 32},
		{"deployment_config: {num_replicas: auto}", 55, 2},
		{scales + "\n  deployments: [{name: 'LLMServer:org--m-0_5b', autoscaling_config: {max_replicas: 4}}]", 54, 2},
	} {
		if got := Read(withModel(c.keys), c.release).Applications[0].Models()[0].Autoscaling.Target; got != c.want {
			t.Errorf("%s on Ray 2.%d: got %g, want %g", c.keys, c.release, got, c.want)
		}
	}
}

func TestAnOptionIsSetWhereItCounts(t *testing.T) {
	d := Read(withModel("\n  deployments: [{name: 'LLMServer:org--m-0_5b', max_ongoing_requests: 4}]"), 0).Applications[0].Models()[0]
	for key, want := range map[string]string{
		"max_ongoing_requests": "applications.0.deployments.0.max_ongoing_requests",
		"max_replicas":         "applications.0.args.llm_configs.0.deployment_config.autoscaling_config.max_replicas",
		"max_num_seqs":         "applications.0.args.llm_configs.0.engine_kwargs.max_num_seqs",
		"replicas":             "",
	} {
		if got := d.Setting(key); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}
