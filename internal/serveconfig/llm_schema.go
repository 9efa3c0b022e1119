package serveconfig

import (
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

// The levels of ray.serve.llm.
var (
	llmArgsLevel = &level{where: "under args", strict: true,
		keys: strings.Fields("llm_configs ingress_deployment_config ingress_cls_config")}
	llmConfigLevel = &level{where: "to the model, beside model_loading_config", strict: true,
		keys: strings.Fields(`model_loading_config engine_kwargs deployment_config accelerator_type placement_group_config runtime_env
			llm_engine lora_config experimental_configs log_engine_metrics callback_config use_cpu server_cls`)}
	modelLoadingLevel = &level{where: "under the model's model_loading_config", strict: true,
		keys: strings.Fields("model_id model_source tokenizer_source")}
	placementLevel = &level{where: "under the model's placement_group_config", strict: true,
		keys: strings.Fields("bundles strategy bundle_per_worker")}
	// decoratorLevel has the arguments of serve.deployment.
	decoratorLevel = &level{where: "to the top of the deployment_config", strict: true,
		keys: append(strings.Fields("version max_constructor_retry_count"), deploymentLevel.keys...)}
	engineLevel = &level{where: "under the model's engine_kwargs", keys: engineKeys}

	llmLevels = []*level{llmConfigLevel, decoratorLevel, autoscalingLevel, actorLevel, engineLevel, modelLoadingLevel, llmArgsLevel}
)

// reportRefused is for a key that ray.serve.llm does not know where it stands.
func (s section) reportRefused(key string, at *level) {
	outcome, message := DeployFailed, "ray.serve.llm takes no "+key+" "+s.inside()
	if present := renamed[key]; present != "" {
		s.report(outcome, key, message, "rename it to "+present)
		return
	}
	if home := homeOf(key, llmLevels); home != nil && key != "name" {
		s.reportMove(outcome, key, message, home)
		return
	}
	mend := "remove it"
	if s.release.llmUnread() {
		outcome, message, mend = NotModelled, key+" is not simulated, and fails the application unless this release of Ray knows it", ""
	}
	if nearest := input.Nearest(key, at.keys); nearest != "" {
		mend = fmt.Sprintf("did you mean %q?", nearest)
	}
	s.report(outcome, key, message, mend)
}

// reportMove is for a key among the args that belongs at another level.
func (s section) reportMove(outcome Outcome, key, message string, home *level) {
	s.report(outcome, key, message, "move it "+home.where)
	var args, model, options string
	for outer := &s; outer != nil; outer = outer.parent {
		switch outer.key {
		case "args":
			args = outer.path()
		case "llm_configs":
			model, options = outer.path(), join(outer.path(), "deployment_config")
		case "ingress_deployment_config":
			options = outer.path()
		}
	}
	place := map[*level][2]string{
		llmArgsLevel: {args}, llmConfigLevel: {model}, engineLevel: {model, "engine_kwargs"},
		modelLoadingLevel: {model, "model_loading_config"}, decoratorLevel: {options},
		autoscalingLevel: {options, "autoscaling_config"}, actorLevel: {options, "ray_actor_options"},
	}[home]
	if place[0] != "" {
		s.findings[len(s.findings)-1].Home = join(place[0], place[1], key)
	}
}
