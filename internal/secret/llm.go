package secret

import (
	"slices"
	"strings"
)

var (
	// llmMappings are the parts of ray.serve.llm's args whose keys Ray defines, and llmNames the texts in them that name something.
	llmMappings = strings.Fields(`args llm_configs model_loading_config engine_kwargs deployment_config ingress_deployment_config
		autoscaling_config ray_actor_options resources placement_group_config bundles bundle_per_worker experimental_configs`)
	llmNames = strings.Fields(`llm_configs model_id model_source name accelerator_type strategy llm_engine num_replicas
		distributed_executor_backend placement_group_strategy aggregation_function dtype kv_cache_dtype quantization load_format
		reasoning_parser tool_call_parser`)
)

// redactLLM keeps the names and numbers of llm_configs, without which the application would be another when it is read again.
func (s *Set) redactLLM(key string, content any) any {
	within := slices.Contains(llmMappings, key)
	switch content := content.(type) {
	case map[string]any:
		if within {
			for key, value := range content {
				s.scrub(key)
				content[key] = s.redactLLM(key, value)
			}
			return content
		}
		if key == "logging_config" {
			return s.redact(key, content)
		}
	case []any:
		if within {
			for i, item := range content {
				content[i] = s.redactLLM(key, item)
			}
			return content
		}
	case string:
		if slices.Contains(llmNames, key) && s.scrub(content) == content {
			s.clear(content, likely)
			return content
		}
		if amount.MatchString(content) && !credentialName.MatchString(key) {
			return content
		}
	default:
		if !credentialName.MatchString(key) {
			return content
		}
	}
	return s.redactVariables(key, content)
}
