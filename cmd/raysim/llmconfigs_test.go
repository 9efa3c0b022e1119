package main

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

// llmService is a RayService of ray.serve.llm with up to two workers of four GPUs. Each field is what differs from a sound one.
type llmService struct{ ray, model, args, head, group string }

func (s llmService) String() string {
	return strings.NewReplacer("RAY", cmp.Or(s.ray, "2.54.0"), "MODEL", s.model, "ARGS", s.args, "HEAD", cmp.Or(s.head, "2"),
		"GROUP", cmp.Or(s.group, "minReplicas: 0")).Replace(`apiVersion: ray.io/v1
kind: RayService
metadata: {name: chat}
spec:
  serveConfigV2: |
    applications:
      - name: app
        import_path: ray.serve.llm:build_openai_app
        args: {llm_configs: [{model_loading_config: {model_id: org/m-0.5b}, MODEL}], ARGS}
  rayClusterConfig:
    enableInTreeAutoscaling: true
    headGroupSpec:
      rayStartParams: {num-cpus: "HEAD"}
      template: {spec: {containers: [{name: ray, image: "rayproject/ray-llm:RAY", resources: {limits: {cpu: 2, memory: 8Gi}}}]}}
    workerGroupSpecs:
      - groupName: gpu
        maxReplicas: 2
        GROUP
        template:
          spec: {containers: [{name: ray, image: "rayproject/ray-llm:RAY", resources: {limits: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 4}}}]}
`)
}

func scalingBy(keys string) string { return "deployment_config: {autoscaling_config: {" + keys + "}}" }

func TestLintKnowsTheTrapsOfAnLLM(t *testing.T) {
	const (
		sound    = "max_replicas: 4, target_ongoing_requests: 32"
		seqs     = "engine_kwargs: {max_num_seqs: 64}, "
		eight    = "deployment_config: {num_replicas: 8}"
		declared = `rayStartParams: {resources: '"{\"accelerator_type:L4\": 1}"'}`
		ingress  = "ingress_deployment_config: "
	)
	for service, want := range map[llmService]string{
		{}:                        "",
		{ray: "2.52.1"}:           "",
		{model: scalingBy(sound)}: "",
		{model: scalingBy("min_replicas: 0, " + sound)}:                                                      "",
		{model: scalingBy("min_replicas: 2, max_replicas: 2")}:                                               "",
		{model: scalingBy("min_replicas: 0, max_replicas: 1")}:                                               "",
		{model: seqs + "deployment_config: {max_ongoing_requests: 80, autoscaling_config: {" + sound + "}}"}: "",
		{model: "engine_kwargs: {tensor_parallel_size: 4, pipeline_parallel_size: 2}"}:                       "",
		{model: eight, args: ingress + "{num_replicas: 4}"}:                                                  "",
		{model: "accelerator_type: L4", group: declared}:                                                     "",
		{model: "accelerator_type: L4", group: "minReplicas: 1"}:                                             "",
		{model: scalingBy("min_replicas: 0, " + sound), head: "0", ray: "2.55.0"}:                            "",

		{model: scalingBy("max_replicas: 4")}:                                      "llm-never-scales",
		{args: ingress + "{autoscaling_config: {max_replicas: 2}}"}:                "llm-never-scales",
		{model: scalingBy("max_replicas: 4"), ray: "2.52.1"}:                       "llm-scales-at-once",
		{model: scalingBy(sound), args: ingress + "{max_ongoing_requests: 16}"}:    "llm-scales-late",
		{model: seqs + scalingBy("max_replicas: 4, target_ongoing_requests: 100")}: "llm-scales-late llm-waits-in-engine",
		{model: seqs + "deployment_config: {max_ongoing_requests: 8}"}:             "llm-batch-never-fills",
		{model: eight}: "llm-single-ingress",
		{model: scalingBy("min_replicas: 0, " + sound), head: "0"}:                                "llm-ingress-pins-gpu",
		{model: "engine_kwargs: {tensor_parallel_size: 8}"}:                                       "llm-spans-pods",
		{model: "engine_kwargs: {tensor_parallel_size: 16}"}:                                      "replica-never-fits",
		{model: "placement_group_config: {bundles: [{CPU: 8}]}"}:                                  "replica-never-fits",
		{model: "placement_group_config: {bundles: [{}, {}, {}], strategy: STRICT_SPREAD}"}:       "replica-never-fits",
		{model: "placement_group_config: {bundles: [{}, {}, {}, {}, {}], strategy: STRICT_PACK}"}: "replica-never-fits",
		{model: "engine_kwargs: {tensor_parallel_size: 4}, deployment_config: {num_replicas: 3}"}: "replicas-exceed-cluster",
		{model: "accelerator_type: L4"}:                                                           "accelerator-undeclared",
		{model: "accelerator_type: A100-80G", group: "minReplicas: 1"}:                            "replica-never-fits",
		{model: "accelerator_type: H100", group: declared}:                                        "replica-never-fits",
		{model: "accelerator_type: nvidia-l4"}:                                                    "serve-deploy-failed",
		{model: "deployment_config: {placement_group_strategy: PACK}"}:                            "serve-deploy-failed",
	} {
		exit := exitHolds
		if want == "replica-never-fits" || want == "serve-deploy-failed" {
			exit = exitFails
		}
		stdout, _ := mustExit(t, exit, service.String(), "lint - -o json")
		var rules []string
		for _, f := range decoded[metrics.Review](t, stdout).Findings {
			if f.Line == 9 {
				rules = append(rules, f.Rule)
			} else if f.Rule != "cpu-limit" && f.Rule != "not-modelled" && f.Rule != "small-head" {
				t.Errorf("%#v: %+v", service, f)
			}
		}
		if got := strings.Join(rules, " "); got != want {
			t.Errorf("%#v: got %q, want %q", service, got, want)
		}
	}
}

func TestAModelThatNeverFitsIsExplained(t *testing.T) {
	stdout, _ := mustExit(t, exitFails, llmService{model: "engine_kwargs: {tensor_parallel_size: 16}"}.String(), "explain -")
	mustHold(t, stdout, "stuck", "16 bundles of {GPU: 1}", "room for 8")
}

func TestSetReachesIntoLLMConfigs(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "chat.yaml", llmService{model: "deployment_config: {autoscaling_config: {max_replicas: 4}}"}.String())
	save(t, "s.yaml", scenarioHead+`
environment: {timing: instant, nodePools: [{name: n, resources: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 8}}]}
steps: [{apply: chat.yaml}, {expect: {that: services.chat.ready, within: 5m}}]`)
	for setting, want := range map[string]string{
		"max_replicas=3":                          "max_replicas: 3",
		"max_ongoing_requests=48":                 "  max_ongoing_requests: 48",
		"target_ongoing_requests=24":              "target_ongoing_requests: 24",
		"org/m-0.5b.min_replicas=2":               "min_replicas: 2",
		"LLMServer:org--m-0_5b.upscale_delay_s=7": "upscale_delay_s: 7",
		"max_num_seqs=96":                         "max_num_seqs: 96",
		"OpenAiIngress.num_replicas=2":            "num_replicas: 2",
		"autoscaling_config.initial_replicas=2":   "initial_replicas: 2",
	} {
		// A key in another place would fail the application.
		mustExit(t, exitHolds, "", "run s.yaml --state state.json --set "+setting)
		mustHold(t, contentOf(t, "state.json"), want, "org/m-0.5b")
	}
}

func TestAModelsSecretsStayHidden(t *testing.T) {
	service := llmService{model: `runtime_env: {env_vars: {HF_TOKEN: sesame-1}}, engine_kwargs: {hf_token: sesame-2, api_key: 73310042,
          tensor_parallel_size: 2, hf_overrides: {name: sesame-3}}, deployment_config: {user_config: {name: sesame-4}}`}
	scenario, _ := mustExit(t, exitHolds, service.String(), "init -")
	mustHold(t, scenario, "tensor_parallel_size: 2", "model_id: org/m-0.5b")
	if strings.Contains(scenario, "sesame") || strings.Contains(scenario, "73310042") {
		t.Errorf("a secret is in:\n%s", scenario)
	}
}

func TestSurviveAsksEachModel(t *testing.T) {
	service := llmService{model: "engine_kwargs: {}}, {model_loading_config: {model_id: other}", group: "minReplicas: 1"}
	stdout, _ := mustExit(t, exitFails, service.String(), "survive - --depth 1 --trials 1")
	mustHold(t, stdout, "keeps answering: expected an outage", "has lost its only replica")
	if strings.Contains(stdout, "HTTP 400") {
		t.Errorf("a request named no model:\n%s", stdout)
	}
}

func TestMeasurementsWithinAScenarioKeepTheirLines(t *testing.T) {
	scenario, _ := mustExit(t, exitHolds, llmService{}.String(), "init -")
	before, _, _ := strings.Cut(scenario, "8,1000,")
	_, stderr := mustExit(t, exitBadInput, strings.Replace(scenario, "8,1000,", "8,many,", 1), "run -")
	mustHold(t, stderr, fmt.Sprintf(":%d: ", 1+strings.Count(before, "\n")), "many")
}
