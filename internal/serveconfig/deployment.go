package serveconfig

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Default is a deployment that the config does not override.
func (c *Config) Default(name string) Deployment {
	return readDeployment(section{reader: &reader{release: c.release}, values: map[string]any{"name": name}})
}

// Update is what a running deployment becomes when next is applied without new code: a key that next leaves out keeps its value.
func (c *Config) Update(running, next *Deployment) Deployment { return next.over(running, c.release) }

// Setting leads to the place of an option, or of a limit of the engine, by its bare name. It is "" for any other name.
func (d *Deployment) Setting(key string) string {
	switch homeOf(key, []*level{deploymentLevel, autoscalingLevel, actorLevel, engineLevel}) {
	case deploymentLevel:
		return d.PathOf(key)
	case autoscalingLevel:
		return d.PathOf("autoscaling_config." + key)
	case actorLevel:
		return d.PathOf("ray_actor_options." + key)
	case engineLevel:
		if d.LLM != nil {
			return join(d.LLM.Path, "engine_kwargs", key)
		}
	}
	return ""
}

// Same reports whether two deployments were written alike, but for a fixed number of replicas. The other may be nil.
func (d *Deployment) Same(other *Deployment) bool {
	if other == nil {
		return false
	}
	a, b := maps.Clone(d.written), maps.Clone(other.written)
	if d.Autoscaling == nil && other.Autoscaling == nil {
		delete(a, "num_replicas")
		delete(b, "num_replicas")
	}
	return reflect.DeepEqual(a, b)
}

func (d *Deployment) over(earlier *Deployment, release Release) Deployment {
	values := maps.Clone(earlier.written)
	maps.Copy(values, d.written)
	if d.Autoscaling != nil && d.written["num_replicas"] == nil {
		delete(values, "num_replicas")
	}
	merged := readDeployment(section{reader: &reader{release: release}, values: values})
	merged.Line, merged.listedAt, merged.listedKeys = d.Line, d.listedAt, d.listedKeys
	merged.LLM, merged.Models, merged.builtAt = earlier.LLM, earlier.Models, earlier.builtAt
	return merged
}

// PathOf leads to the place where an option, such as "autoscaling_config.max_replicas", is or would be written. Lists go by index.
func (d *Deployment) PathOf(option string) string {
	key, _, _ := strings.Cut(option, ".")
	if d.builtAt != "" && !slices.Contains(d.listedKeys, key) {
		return join(d.builtAt, option)
	}
	return join(d.listedAt, option)
}

func readDeployment(s section) Deployment {
	d := Deployment{
		Name: s.text("name", ""), Line: s.line("name"), Replicas: 1, MaxQueued: -1, written: s.values,
		MaxOngoing:   s.count("max_ongoing_requests", defaultMaxOngoing(s.release), oneOrMore),
		DrainLoop:    s.seconds("graceful_shutdown_wait_loop_s", 2*time.Second, nonNegative),
		DrainTimeout: s.seconds("graceful_shutdown_timeout_s", 20*time.Second, nonNegative),
		Actor: s.digest("ray_actor_options", "placement_group_bundles", "placement_group_strategy",
			"placement_group_bundle_label_selector", "max_replicas_per_node", "request_router_config"),
	}
	if !s.has("name") {
		s.badValue("name", "the name of a deployment in the code")
	}
	if limit, ok := s.values["max_queued_requests"].(float64); ok && limit == math.Trunc(limit) && (limit == -1 || limit >= 1) {
		d.MaxQueued = int(min(limit, math.MaxInt32))
	} else if s.has("max_queued_requests") {
		s.badValue("max_queued_requests", "-1 or a whole number above 0, without quotes")
	}
	s.number("health_check_period_s", 0, positive)
	s.number("health_check_timeout_s", 0, positive)
	s.mapping("logging_config").sift(loggingLevel)
	s.mapping("request_router_config").sift(routerLevel)
	d.readReplicas(s)
	d.readResources(s.mapping("ray_actor_options").sift(actorLevel))
	d.readPlacement(s)
	return d
}

func (d *Deployment) readReplicas(s section) {
	auto := s.values["num_replicas"] == "auto"
	if !auto {
		d.Replicas = s.count("num_replicas", 1, bound{1, math.MaxFloat64, `"auto" or a number of 1 or more`})
	}
	if !auto && !s.has("autoscaling_config") {
		return
	}
	if !auto && s.has("num_replicas") {
		s.report(s.onBadValue, "num_replicas", "deployment "+d.Name+" has both a number in num_replicas and an autoscaling_config",
			"remove num_replicas, or set it to auto")
	}
	scaling := s.mapping("autoscaling_config").sift(autoscalingLevel)
	// The schema takes any mapping here; its values are checked only when the application is built.
	scaling.onBadValue = DeployFailed
	d.Autoscaling = readAutoscaling(scaling, auto)
}

func readAutoscaling(s section, auto bool) *Autoscaling {
	defaultMax, defaultTarget := 1, 2.0
	if auto {
		defaultMax = 100
	} else if s.release.before(oldNamesWent) {
		defaultTarget = 1
	}
	smoothing := s.number("smoothing_factor", 1, positive)
	a := &Autoscaling{
		Min:        s.count("min_replicas", 1, nonNegative),
		Max:        s.count("max_replicas", defaultMax, oneOrMore),
		Initial:    s.count("initial_replicas", -1, nonNegative),
		Target:     s.number("target_ongoing_requests", defaultTarget, positive),
		Interval:   s.seconds("metrics_interval_s", 10*time.Second, positive),
		LookBack:   s.seconds("look_back_period_s", 30*time.Second, positive),
		UpDelay:    s.seconds("upscale_delay_s", 30*time.Second, nonNegative),
		DownDelay:  s.seconds("downscale_delay_s", 600*time.Second, nonNegative),
		UpFactor:   s.number("upscaling_factor", s.number("upscale_smoothing_factor", smoothing, positive), positive),
		DownFactor: s.number("downscaling_factor", s.number("downscale_smoothing_factor", smoothing, positive), positive),
	}
	a.TargetStated = s.has("target_ongoing_requests")
	a.ToZeroDelay = s.seconds("downscale_to_zero_delay_s", a.DownDelay, nonNegative)
	switch {
	case a.Min > a.Max:
		s.report(DeployFailed, "min_replicas", fmt.Sprintf("min_replicas is %d %s, above the max_replicas of %d", a.Min, s.inside(), a.Max),
			fmt.Sprintf("set max_replicas to %d or more", a.Min))
	case a.Initial >= 0 && (a.Initial < a.Min || a.Initial > a.Max):
		s.badValue("initial_replicas", fmt.Sprintf("from min_replicas to max_replicas, %d to %d", a.Min, a.Max))
	case !auto && !s.has("max_replicas"):
		s.report(Surprising, "", "there is no max_replicas "+s.inside()+", so it never grows past the default of 1 replica",
			"set max_replicas")
	}
	return a
}

func (d *Deployment) readResources(s section) {
	d.Resources = s.mapping("resources").amounts()
	for _, option := range []struct {
		key, resource string
		fallback      float64
	}{{"num_cpus", "CPU", 1}, {"num_gpus", "GPU", 0}, {"memory", "memory", 0}} {
		if amount := s.number(option.key, option.fallback, nonNegative); amount > 0 {
			d.Resources[option.resource] = amount
		}
	}
	if accelerator := s.text("accelerator_type", ""); accelerator != "" {
		s.report(NotModelled, "accelerator_type", "accelerator_type is not simulated: any pod's GPUs count as "+accelerator, "")
	}
	checkRuntimeEnv(s.mapping("runtime_env"))
}

var strategies = []string{"PACK", "SPREAD", "STRICT_PACK", "STRICT_SPREAD"}

func (d *Deployment) readPlacement(s section) {
	if s.has("max_replicas_per_node") && s.has("placement_group_bundles") {
		s.report(s.onBadValue, "max_replicas_per_node", "deployment "+d.Name+" has both max_replicas_per_node and placement_group_bundles",
			"remove one of them")
	}
	s.onBadValue = DeployFailed
	d.MaxPerNode = s.count("max_replicas_per_node", 0, bound{1, 100, "a number from 1 to 100"})
	d.Strategy = s.choice("placement_group_strategy", strategies...)
	for _, bundle := range s.list("placement_group_bundles") {
		d.Bundles = append(d.Bundles, bundle.amounts())
	}
	if len(d.Bundles) == 0 {
		if s.has("placement_group_strategy") {
			s.report(DeployFailed, "placement_group_strategy", "deployment "+d.Name+" has a placement_group_strategy but no bundles",
				"add placement_group_bundles")
		}
		return
	}
	for _, name := range slices.Sorted(maps.Keys(d.Resources)) {
		if need, have := d.Resources[name], d.Bundles[0][name]; have < need {
			s.report(DeployFailed, "placement_group_bundles",
				fmt.Sprintf("a replica of %s needs %g %s, but the first bundle, which must hold it, has %g", d.Name, need, name, have),
				"make the first bundle larger")
		}
	}
}
