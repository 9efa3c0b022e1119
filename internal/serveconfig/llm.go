package serveconfig

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/feature"
)

// Features are those of ray.serve.llm.
var Features feature.List

var (
	singleIngress       = Features.New("LLMIngressIsOneReplica", feature.Ray, feature.Version{2, 52})
	unreachableTarget   = Features.New("LLMDefaultTargetIsUnreachable", feature.Ray, feature.Version{2, 53})
	cpuEngines          = Features.New("LLMOnCPUs", feature.Ray, feature.Version{2, 54})
	ingressScalesToZero = Features.New("LLMIngressScalesToZero", feature.Ray, feature.Version{2, 55})
	autoReplicas        = Features.New("LLMReplicasMayBeAuto", feature.Ray, feature.Version{2, 55})
)

// Unlimited is what ray.serve.llm puts for a number of ongoing requests that is never reached.
const Unlimited = 1_000_000_000

// oldestLLMRead is the first release whose ray.serve.llm is known in full.
const oldestLLMRead Release = 52

func (r Release) has(f *feature.Feature) bool {
	if r == 0 {
		r = newestRead
	}
	return (&feature.Versions{feature.Ray: {2, int(r)}}).On(f)
}

// llmUnread means that the release's ray.serve.llm may take what the known ones refuse.
func (r Release) llmUnread() bool { return r.before(oldestLLMRead) || r > newestRead }

// built is a deployment that ray.serve.llm makes, before the application's own list overrides it.
type built struct {
	// options are the arguments of serve.deployment. They stand where the user's part of them does.
	options section
	path    string
	llm     *LLM
	models  []string
}

func (b built) read() Deployment {
	d := readDeployment(b.options)
	d.LLM, d.Models, d.builtAt = b.llm, b.models, b.path
	if b.llm != nil && b.options.node == nil {
		d.Line = b.options.parent.line("")
	}
	return d
}

// buildLLM follows an application's import_path into ray.serve.llm. It gives nothing for any other code.
func buildLLM(app section) []built {
	builder, isRays := strings.CutPrefix(strings.ReplaceAll(app.text("import_path", ""), ":", "."), "ray.serve.llm.")
	arguments, _ := app.values["args"].(map[string]any)
	builder = strings.TrimPrefix(builder, "builders.")
	switch {
	case isRays && builder == "build_openai_app":
		return buildOpenAIApp(app)
	case isRays && (builder == "build_llm_deployment" || builder == "build_dp_deployment"):
		app.report(DeployFailed, "import_path", builder+" takes several parameters, and Serve calls only a builder that takes one",
			"use ray.serve.llm:build_openai_app, with the config under args.llm_configs")
	case isRays:
		app.report(NotModelled, "import_path", builder+" is not simulated: its models, and the GPUs that they need, are left out", "")
	case arguments["llm_configs"] != nil:
		app.report(NotModelled, "args", "llm_configs goes to code of your own, which raysim cannot read: "+
			"its models, and the GPUs that they need, are left out", "list the deployments with their placement_group_bundles")
	}
	return nil
}

// buildOpenAIApp is build_openai_app: the ingress, and then a deployment for each model.
func buildOpenAIApp(app section) []built {
	if app.release.before(oldestLLMRead) {
		app.report(NotModelled, "import_path", fmt.Sprintf("ray.serve.llm of Ray 2.%d is not simulated: but for the size of the ingress, "+
			"the rules of 2.%d apply", app.release, oldestLLMRead), "")
	}
	app.onBadValue = DeployFailed
	args := app.mapping("args").sift(llmArgsLevel)
	var models []built
	for _, config := range llmConfigs(args) {
		model := buildLLMDeployment(config)
		if slices.ContainsFunc(models, func(other built) bool { return other.llm.Model == model.llm.Model }) {
			config.report(DeployFailed, "model_loading_config", fmt.Sprintf("two of llm_configs have the model_id %q", model.llm.Model),
				"give each a model_id of its own")
			continue
		}
		// Serve tells deployments of one name apart by a number.
		for n, name := 1, model.name(); slices.ContainsFunc(models, func(other built) bool { return other.name() == model.name() }); n++ {
			model.options.values["name"] = fmt.Sprintf("%s_%d", name, n)
		}
		models = append(models, model)
	}
	if len(models) == 0 {
		args.report(DeployFailed, "llm_configs", "there is no model under args.llm_configs", "list one, with its model_loading_config")
		return nil
	}
	return append([]built{buildIngress(args, models)}, models...)
}

func (b built) name() string { return b.options.text("name", "") }

// llmConfigs puts a model with every default in the place of a file, which only the cluster has.
func llmConfigs(args section) []section {
	items, isList := args.values["llm_configs"].([]any)
	if !isList {
		return args.list("llm_configs")
	}
	items = slices.Clone(items)
	for i, item := range items {
		if file, isFile := item.(string); isFile {
			items[i] = map[string]any{"model_loading_config": map[string]any{"model_id": file}}
		}
	}
	written := args.values["llm_configs"].([]any)
	args.values = map[string]any{"llm_configs": items}
	configs := args.list("llm_configs")
	for i, config := range configs {
		if file, isFile := written[config.index].(string); isFile {
			configs[i].inFile = true
			config.report(NotModelled, "", fmt.Sprintf("the model's config is in the file %q on the cluster, which raysim cannot read: "+
				"it is taken for one replica with one GPU", file), "write the file's content in its place")
		}
	}
	return configs
}

// buildIngress is OpenAiIngress.get_deployment_options, with the user's options over it.
func buildIngress(args section, models []built) built {
	ingress := built{options: args.mapping("ingress_deployment_config").sift(decoratorLevel)}
	ingress.path = ingress.options.indexedPath()
	allToZero := true
	var least, first, most float64
	for _, model := range models {
		ingress.models = append(ingress.models, model.name())
		scaling := model.options.unreported().mapping("autoscaling_config")
		floor := scaling.number("min_replicas", 1, nonNegative)
		least, most = least+floor, most+scaling.number("max_replicas", 1, oneOrMore)
		first += max(floor, scaling.number("initial_replicas", 0, nonNegative))
		allToZero = allToZero && floor == 0
	}
	name, scaling := "OpenAiIngress", map[string]any{}
	switch {
	case !args.release.has(singleIngress):
		const perModelReplica = 2
		name, scaling = "LLMRouter", map[string]any{
			"min_replicas": perModelReplica * least, "initial_replicas": perModelReplica * first, "max_replicas": perModelReplica * most,
			"target_ongoing_requests": float64(Unlimited),
		}
	case allToZero && args.release.has(ingressScalesToZero):
		scaling = map[string]any{"min_replicas": 0.0, "max_replicas": 1.0}
	}
	ingress.options.values = withLLMDefaults(ingress.options, scaling)
	ingress.options.values["name"] = ingress.options.text("name", name)
	return ingress
}

// withLLMDefaults is maybe_apply_llm_deployment_config_defaults. It leaves out an autoscaling_config that could only keep one replica.
func withLLMDefaults(options section, scaling map[string]any) map[string]any {
	values := map[string]any{"max_ongoing_requests": float64(Unlimited)}
	maps.Copy(values, options.values)
	_, sized := values["num_replicas"]
	own, scales := values["autoscaling_config"].(map[string]any)
	if sized || !scales && (len(scaling) == 0 || options.has("autoscaling_config")) {
		return values
	}
	merged := map[string]any{}
	if options.release.has(unreachableTarget) {
		merged["target_ongoing_requests"] = float64(Unlimited)
	}
	maps.Copy(merged, scaling)
	maps.Copy(merged, own)
	values["autoscaling_config"] = merged
	return values
}

// overrideBuilt is override_deployment_info: it puts the deployments that an application lists over those that were built.
func overrideBuilt(app section, made []built, listed []Deployment) []Deployment {
	deployments, names := make([]Deployment, len(made)), make([]string, len(made))
	for i, b := range made {
		deployments[i], names[i] = b.read(), b.name()
	}
	guessed := app.release.before(oldestLLMRead) || slices.ContainsFunc(made, func(b built) bool { return b.llm != nil && b.llm.InFile })
	arguments, _ := app.values["args"].(map[string]any)
	for _, override := range listed {
		i := slices.Index(names, override.Name)
		switch {
		case i >= 0:
			deployments[i] = override.overBuilt(&deployments[i], app)
		case guessed || arguments["ingress_cls_config"] != nil:
			app.reportAt(&override, NotModelled, "name",
				"raysim cannot tell which deployment "+override.Name+" is, and leaves its options out", "")
		default:
			app.reportAt(&override, DeployFailed, "name", "build_openai_app makes no deployment "+override.Name,
				"use one of: "+strings.Join(names, ", "))
		}
	}
	return deployments
}

func (d *Deployment) overBuilt(made *Deployment, app section) Deployment {
	_, sized := made.written["num_replicas"]
	scales := made.Autoscaling != nil || !sized && app.release.has(unreachableTarget)
	if count, fixed := d.written["num_replicas"].(float64); fixed && scales {
		app.reportAt(d, Surprising, "num_replicas",
			fmt.Sprintf("num_replicas is %g for %s, but the autoscaling_config that it was built with stays, and decides", count, d.Name),
			"set num_replicas in its deployment_config or ingress_deployment_config")
		own := *d
		own.written = maps.Clone(d.written)
		delete(own.written, "num_replicas")
		d = &own
	}
	merged := d.over(made, app.release)
	merged.listedKeys = slices.Sorted(maps.Keys(d.written))
	together := section{reader: &reader{release: app.release}, values: merged.written}
	(&Deployment{Name: d.Name, Resources: merged.Resources}).readPlacement(together)
	for _, f := range together.findings {
		app.reportAt(d, DeployFailed, f.Path, f.Message, f.Mend)
	}
	return merged
}

// reportAt is for a key of a deployment that the application lists.
func (s section) reportAt(d *Deployment, outcome Outcome, key, message, mend string) {
	s.findings = append(s.findings,
		Finding{Outcome: outcome, Path: join(s.path(), "deployments", d.Name, key), Line: d.Line, Message: message, Mend: mend})
}
