package serveconfig

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/input"
)

// Read never fails: a text that Serve cannot take gives a Config with a Rejection.
func Read(text string, release Release) *Config {
	config := &Config{Text: text, ProxyLocation: EveryNode, release: release}
	top := section{reader: &reader{release: release}, onBadValue: Rejected}
	// The values are those that KubeRay's parser sees; the second parser only knows their lines.
	if err := kubeyaml.Unmarshal([]byte(text), &top.values); err != nil {
		line, cause := input.YAMLFault(err)
		config.Findings = []Finding{{Outcome: Rejected, Line: line, Message: "the text is not YAML that Serve takes: " + cause}}
		return config
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) == nil && len(document.Content) > 0 {
		top.node = document.Content[0]
	}
	config.readTop(top.sift(topLevel))
	slices.SortStableFunc(top.findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
	config.Findings = top.findings
	return config
}

func (c *Config) readTop(top section) {
	c.ProxyLocation = ProxyLocation(top.choice("proxy_location", string(EveryNode), string(HeadOnly), string(Disabled)))
	c.RequestTimeout = top.mapping("http_options").sift(httpLevel).seconds("request_timeout_s", 0, nonNegative)
	top.mapping("grpc_options").sift(grpcLevel)
	top.mapping("logging_config").sift(loggingLevel)
	if top.has("target_capacity") {
		c.TargetCapacity = new(top.number("target_capacity", 100, bound{0, 100, "a number from 0 to 100"}))
	}
	if !top.has("applications") {
		top.report(Rejected, "applications", "there is no list of applications",
			"put each application, with its import_path, under `applications:`")
	}
	names, prefixes := map[string]bool{}, map[string]string{}
	for _, s := range top.list("applications") {
		app := readApplication(s.sift(applicationLevel))
		if names[app.Name] {
			s.report(Rejected, "name", fmt.Sprintf("two applications have the name %q", app.Name), "give each a name of its own")
		} else if other, taken := prefixes[app.RoutePrefix]; taken && app.RoutePrefix != "" {
			s.report(Rejected, "route_prefix",
				fmt.Sprintf("applications %s and %s both have the route_prefix %q", other, app.Name, app.RoutePrefix),
				"give each a route_prefix of its own; the default is /")
		}
		names[app.Name], prefixes[app.RoutePrefix] = true, app.Name
		c.Applications = append(c.Applications, app)
	}
}

func readApplication(s section) Application {
	before := len(s.findings)
	app := Application{Name: s.text("name", "default"), RoutePrefix: readRoutePrefix(s)}
	app.Code = s.digest("import_path", "runtime_env", "args", "autoscaling_policy")
	if app.Name == "" {
		s.badValue("name", "some text")
	}
	if path := s.text("import_path", ""); !strings.ContainsAny(strings.Trim(path, ".:"), ".:") || strings.Count(path, ":") > 1 {
		s.badValue("import_path", "a module and a name in it, as in main:app")
	}
	checkRuntimeEnv(s.mapping("runtime_env"))
	s.mapping("logging_config").sift(loggingLevel)
	for _, item := range s.list("deployments") {
		deployment := readDeployment(item.sift(deploymentLevel))
		deployment.listedAt = item.indexedPath()
		app.Code += codeOf(item)
		if deployment.Autoscaling != nil && s.values["external_scaler_enabled"] == true {
			item.report(Rejected, "autoscaling_config", "a deployment cannot autoscale in an application with external_scaler_enabled",
				"remove one of them")
		}
		if i := slices.IndexFunc(app.Deployments, func(d Deployment) bool { return d.Name == deployment.Name }); i >= 0 {
			item.report(Surprising, "name", fmt.Sprintf("deployment %s is listed twice, and the later keys win", deployment.Name),
				"list it once")
			app.Deployments[i] = deployment.over(&app.Deployments[i], s.release)
			continue
		}
		app.Deployments = append(app.Deployments, deployment)
	}
	if made := buildLLM(s); made != nil {
		app.Deployments = overrideBuilt(s, made, app.Deployments)
	}
	app.Failure = first(s.findings[before:], DeployFailed)
	return app
}

func readRoutePrefix(s section) string {
	if value, stated := s.values["route_prefix"]; stated && value == nil {
		return ""
	}
	prefix := s.text("route_prefix", "/")
	if !strings.HasPrefix(prefix, "/") || prefix != "/" && strings.HasSuffix(prefix, "/") || strings.ContainsAny(prefix, "{}") {
		s.badValue("route_prefix", "a path that starts with / and neither ends with one nor has wildcards")
	}
	return prefix
}

func checkRuntimeEnv(s section) {
	if dir := s.text("working_dir", "://"); !strings.Contains(dir, "://") && !s.inArgs() {
		s.report(Rejected, "working_dir", fmt.Sprintf("working_dir is the local path %q, but Serve takes only a remote URI", dir),
			"give the URI of a zip file, or build the code into the image and remove the key")
	}
	checkVariables(s)
}

func checkVariables(runtimeEnv section) {
	variables := runtimeEnv.mapping("env_vars")
	for _, name := range slices.Sorted(maps.Keys(variables.values)) {
		if ChangesServe(name) {
			variables.report(NotModelled, name, name+" is not simulated: Serve's default applies", "")
		}
	}
}

// ChangesServe reports whether an environment variable changes how Serve routes, scales or spends CPU.
func ChangesServe(variable string) bool {
	return strings.HasPrefix(variable, "RAY_SERVE_") && !strings.Contains(variable, "_LOG") ||
		strings.HasPrefix(variable, "RAYLLM_ROUTER_") || variable == "RAYLLM_MODEL_RESPONSE_BATCH_TIMEOUT_MS"
}

// codeOf is a deployment's part of get_app_code_version. Only the policy of an autoscaling_config counts, but so does having none.
func codeOf(deployment section) (code string) {
	const hashesPolicies Release = 51
	if deployment.release.before(hashesPolicies) {
		return ""
	}
	if scaling, isMapping := deployment.values["autoscaling_config"].(map[string]any); isMapping {
		code += fmt.Sprintf(" policy %#v", scaling["policy"])
	}
	if deployment.has("request_router_config") {
		code += " router " + deployment.digest("request_router_config")
	}
	return code
}
