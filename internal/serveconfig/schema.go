package serveconfig

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

// level is one kind of mapping in the schema.
type level struct {
	// where completes "move it ...".
	where string
	keys  []string
	// strict refuses unknown keys, which every other level drops without a word.
	strict bool
}

var (
	topLevel = &level{where: "to the top level",
		keys: strings.Fields("applications proxy_location http_options grpc_options logging_config target_capacity")}
	httpLevel = &level{where: "under http_options",
		keys: strings.Fields(`host port root_path request_timeout_s keep_alive_timeout_s
			ssl_keyfile ssl_certfile ssl_keyfile_password ssl_ca_certs`)}
	grpcLevel = &level{where: "under grpc_options",
		keys: strings.Fields("port grpc_servicer_functions request_timeout_s")}
	loggingLevel = &level{where: "under logging_config", strict: true,
		keys: strings.Fields("encoding log_level logs_dir enable_access_log additional_log_standard_attrs")}
	applicationLevel = &level{where: "to the application, beside import_path",
		keys: strings.Fields(`import_path name route_prefix runtime_env args deployments logging_config
			autoscaling_policy external_scaler_enabled`)}
	deploymentLevel = &level{where: "to the deployment, beside its name",
		keys: strings.Fields(`name num_replicas max_ongoing_requests max_queued_requests user_config autoscaling_config
			graceful_shutdown_wait_loop_s graceful_shutdown_timeout_s health_check_period_s health_check_timeout_s ray_actor_options
			placement_group_bundles placement_group_strategy placement_group_bundle_label_selector max_replicas_per_node
			logging_config request_router_config`)}
	autoscalingLevel = &level{where: "under the deployment's autoscaling_config",
		keys: strings.Fields(`min_replicas max_replicas initial_replicas target_ongoing_requests metrics_interval_s look_back_period_s
			upscale_delay_s downscale_delay_s downscale_to_zero_delay_s upscaling_factor downscaling_factor
			upscale_smoothing_factor downscale_smoothing_factor smoothing_factor aggregation_function policy`)}
	actorLevel = &level{where: "under the deployment's ray_actor_options",
		keys: strings.Fields("num_cpus num_gpus memory resources accelerator_type runtime_env label_selector fallback_strategy")}
	routerLevel = &level{where: "under the deployment's request_router_config",
		keys: strings.Fields("request_router_class request_router_kwargs request_routing_stats_period_s request_routing_stats_timeout_s")}

	// levels is in the order in which a misplaced key's home is looked for.
	levels = []*level{
		deploymentLevel, autoscalingLevel, actorLevel, applicationLevel, topLevel, httpLevel, grpcLevel, routerLevel, loggingLevel,
	}
)

const (
	// The new names came in one release, and the old ones went in another, which also lowered two defaults.
	newNamesCame Release = 10
	oldNamesWent Release = 32
	// newestRead is the last release whose schema is known.
	newestRead Release = 54
)

// renamed gives the present name for an old one.
var renamed = map[string]string{
	"max_concurrent_queries":                  "max_ongoing_requests",
	"target_num_ongoing_requests_per_replica": "target_ongoing_requests",
}

// added gives the first release that is known to read a key.
var added = map[string]Release{
	"max_ongoing_requests": newNamesCame, "max_queued_requests": newNamesCame, "target_ongoing_requests": newNamesCame,
	"upscaling_factor": newNamesCame, "downscaling_factor": newNamesCame,
	"external_scaler_enabled": 53, "placement_group_bundle_label_selector": 53, "label_selector": 53, "fallback_strategy": 53,
	"server_cls": 54, "bundle_per_worker": 55,
}

// notModelled says what raysim does in place of following a key.
var notModelled = map[string]string{
	"autoscaling_policy":                    "each deployment scales by Serve's default policy",
	"policy":                                "the deployment scales by Serve's default policy",
	"external_scaler_enabled":               "nothing outside changes the number of replicas",
	"aggregation_function":                  "ongoing requests are averaged",
	"request_router_class":                  "requests go to the shorter of two queues",
	"label_selector":                        "a replica may go to any pod",
	"fallback_strategy":                     "a replica may go to any pod",
	"placement_group_bundle_label_selector": "a bundle may go to any pod",
	"max_constructor_retry_count":           "a replica's start is tried up to 20 times",
	"ingress_cls_config":                    "the ingress is Ray's own",
	"server_cls":                            "a replica is Ray's own server of a vLLM engine",
	"lora_config":                           "a request goes to any replica, and loads no adapter",
}

// sift reports the keys of a mapping that Serve does not read there, and returns it without them.
func (s section) sift(at *level) section {
	kept := make(map[string]any, len(s.values))
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		value, name := s.values[key], key
		if present, old := renamed[key]; old && s.release.before(oldNamesWent) {
			name = present
		}
		switch {
		case !slices.Contains(at.keys, name):
			s.reportUnknown(key, at)
		case at.strict && (s.release.before(added[key]) || key == "use_cpu" && !s.release.has(cpuEngines)):
			s.report(s.onBadValue, key, fmt.Sprintf("Ray 2.%d refuses %s, which came in a later release", s.release, key),
				"upgrade Ray, or remove it")
		case s.release.before(added[key]):
			s.report(Ignored, key, fmt.Sprintf("Ray 2.%d ignores %s, which came in a later release", s.release, key),
				"upgrade Ray, or remove it")
		default:
			if instead, ok := notModelled[key]; ok && value != nil && value != false {
				s.report(NotModelled, key, key+" is not simulated: "+instead, "")
			}
			if _, stated := s.values[name]; name == key || !stated {
				kept[name] = value
			}
		}
	}
	s.values = kept
	return s
}

func (s section) reportUnknown(key string, at *level) {
	if s.inArgs() && (at.strict || at == actorLevel) {
		s.reportRefused(key, at)
		return
	}
	if at.strict {
		s.report(Rejected, key, s.name()+" has no key "+key, "use one of: "+strings.Join(at.keys, ", "))
		return
	}
	if at == applicationLevel && (key == "host" || key == "port") {
		s.report(Rejected, key, "an application cannot have a "+key, "move it "+httpLevel.where)
		return
	}
	if present, old := renamed[key]; old {
		s.report(Ignored, key, "Serve ignores the old name "+key+s.insteadOf(present), "rename it to "+present+moveUnless(at, present))
		return
	}
	if home := homeOf(key, llmLevels); home != nil && s.inArgs() {
		s.reportMove(Misplaced, key, "Serve ignores "+key+" "+s.inside(), home)
		return
	}
	if home := homeOf(key, levels); home != nil && key != "name" {
		s.report(Misplaced, key, "Serve ignores "+key+" "+s.inside()+s.insteadOf(key), "move it "+home.where)
		return
	}
	message, mend := "Serve ignores "+key+" "+s.inside()+", since it does not know that key", "remove it"
	if s.release > newestRead {
		message = fmt.Sprintf("Serve ignores %s %s, unless a release after 2.%d added that key", key, s.inside(), newestRead)
	}
	if nearest := input.Nearest(key, at.keys); nearest != "" {
		mend = fmt.Sprintf("did you mean %q?", nearest)
	}
	s.report(Ignored, key, message, mend)
}

func homeOf(key string, among []*level) *level {
	for _, home := range among {
		if slices.Contains(home.keys, key) {
			return home
		}
	}
	return nil
}

func moveUnless(at *level, key string) string {
	if home := homeOf(key, levels); home != at {
		return ", and move it " + home.where
	}
	return ""
}

// insteadOf names the default that applies in place of an ignored key, unless the key is also where it belongs.
func (s section) insteadOf(key string) string {
	for outer := &s; outer != nil; outer = outer.parent {
		if _, stated := outer.values[key]; stated && outer != &s {
			return ""
		}
	}
	if _, stated := s.values[key]; key == "max_ongoing_requests" && !s.inArgs() && (!stated || s.name() != "") {
		return fmt.Sprintf(", so the default of %d applies unless the code sets it", defaultMaxOngoing(s.release))
	}
	return ""
}

func defaultMaxOngoing(release Release) int {
	if release.before(oldNamesWent) {
		return 100
	}
	return 5
}
