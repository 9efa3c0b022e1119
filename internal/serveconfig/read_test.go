package serveconfig

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// withDeployment puts a deployment's keys on line 6.
func withDeployment(keys string) string {
	return "applications:\n- name: app\n  import_path: main:app\n  deployments:\n  - name: D\n    " + keys + "\n"
}

type mistake struct {
	text    string
	release Release
	// want is "outcome line path", and says a part of the message and the mend.
	want, says string
}

var mistakes = []mistake{
	{text: withDeployment("autoscaling_config:\n      max_replicas: 2\n      max_ongoing_requests: 6"),
		want: "misplaced 8 applications.app.deployments.D.autoscaling_config.max_ongoing_requests",
		says: "the default of 5 applies unless the code sets it; move it to the deployment"},
	{text: withDeployment("num_cpus: 2"), want: "misplaced 6 applications.app.deployments.D.num_cpus", says: "ray_actor_options"},
	{text: withDeployment("route_prefix: /x"), want: "misplaced 6 applications.app.deployments.D.route_prefix", says: "to the application"},
	{text: withDeployment("max_concurrent_queries: 9"),
		want: "ignored 6 applications.app.deployments.D.max_concurrent_queries", says: "rename it to max_ongoing_requests"},
	{text: withDeployment("max_concurrent_queries: 9"), release: 9},
	{text: withDeployment("max_ongoing_requests: 9"), release: 9,
		want: "ignored 6 applications.app.deployments.D.max_ongoing_requests", says: "Ray 2.9"},
	{text: withDeployment("ray_actor_options: {num_cpu: 2}"),
		want: "ignored 6 applications.app.deployments.D.ray_actor_options.num_cpu", says: `"num_cpus"`},
	{text: withDeployment("logging_config: {level: INFO}"), want: "rejected 6 applications.app.deployments.D.logging_config.level"},
	{text: withDeployment("num_replicas: 0"), want: "rejected 6 applications.app.deployments.D.num_replicas"},
	{text: withDeployment("num_replicas: 2\n    autoscaling_config: {max_replicas: 3}"),
		want: "rejected 6 applications.app.deployments.D.num_replicas"},
	{text: withDeployment("num_replicas: auto\n    autoscaling_config: {min_replicas: 3}")},
	{text: withDeployment("num_replicas: 2\n    autoscaling_config: null")},
	{text: withDeployment("max_ongoing_requests: 0"), want: "rejected 6 applications.app.deployments.D.max_ongoing_requests"},
	{text: withDeployment(`max_queued_requests: "5"`), want: "rejected 6 applications.app.deployments.D.max_queued_requests"},
	{text: withDeployment("autoscaling_config: {min_replicas: 2}"),
		want: "deploy-failed 6 applications.app.deployments.D.autoscaling_config.min_replicas"},
	{text: withDeployment("autoscaling_config: {max_replicas: 2, upscale_delay_s: 30s}"),
		want: "deploy-failed 6 applications.app.deployments.D.autoscaling_config.upscale_delay_s", says: "without a unit"},
	{text: withDeployment("autoscaling_config: {target_ongoing_requests: 3}"),
		want: "surprising 6 applications.app.deployments.D.autoscaling_config"},
	{text: withDeployment("max_replicas_per_node: 101"), want: "deploy-failed 6 applications.app.deployments.D.max_replicas_per_node"},
	{text: withDeployment("placement_group_strategy: SPREAD"),
		want: "deploy-failed 6 applications.app.deployments.D.placement_group_strategy"},
	{text: withDeployment("placement_group_bundles: [{GPU: 1}]"),
		want: "deploy-failed 6 applications.app.deployments.D.placement_group_bundles", says: "1 CPU"},
	{text: withDeployment("request_router_config: {request_router_class: a.B}"),
		want: "not-modelled 6 applications.app.deployments.D.request_router_config.request_router_class"},
	{text: withDeployment("user_config: {anything: [1]}")},
	{text: "", want: "rejected 1 applications"},
	{text: "applications:\n- import_path: app", want: "rejected 2 applications.0.import_path"},
	{text: "applications:\n- {import_path: a.b, port: 80}", want: "rejected 2 applications.0.port"},
	{text: "applications:\n- {import_path: a.b, runtime_env: {working_dir: .}}", want: "rejected 2 applications.0.runtime_env.working_dir"},
	{text: "applications:\n- {name: a, import_path: a.b}\n- {name: b, import_path: a.b}", want: "rejected 3 applications.b.route_prefix"},
	{text: "applications: []\r\nproxy_location: headonly\r\n", want: "rejected 2 proxy_location"},
	{text: "applications: []\ntarget_capacity: 101", want: "rejected 2 target_capacity"},
	{text: "applications:\n- a: b\n c: d", want: "rejected 2 ", says: "not YAML"},
}

func TestFindings(t *testing.T) {
	for _, c := range slices.Concat(mistakes, llmMistakes) {
		var got, said []string
		for _, f := range Read(c.text, c.release).Findings {
			got, said = append(got, fmt.Sprint(f.Outcome, " ", f.Line, " ", f.Path)), append(said, f.Message+"; "+f.Mend)
		}
		if strings.Join(got, "\n") != c.want || !strings.Contains(strings.Join(said, ""), c.says) {
			t.Errorf("%s\ngot  %q %q\nwant %q %q", c.text, got, said, c.want, c.says)
		}
	}
}

func deploymentOf(keys string, release Release) *Deployment {
	return &Read(withDeployment(keys), release).Applications[0].Deployments[0]
}

func TestTheLimitThatApplies(t *testing.T) {
	for _, c := range []struct {
		keys    string
		release Release
		want    int
	}{
		{"max_ongoing_requests: 20", 0, 20},
		{`max_ongoing_requests: "6"`, 0, 6},
		{"max_ongoing_requests: 6.7", 0, 6},
		{"autoscaling_config: {max_ongoing_requests: 20}", 52, 5},
		{"max_concurrent_queries: 20", 52, 5},
		{"max_concurrent_queries: 20", 9, 20},
		{"num_replicas: 1", 31, 100},
	} {
		if got := deploymentOf(c.keys, c.release).MaxOngoing; got != c.want {
			t.Errorf("%s on Ray 2.%d: got %d, want %d", c.keys, c.release, got, c.want)
		}
	}
}

func TestAutoscalingDefaults(t *testing.T) {
	got := deploymentOf("num_replicas: auto\n"+
		"    autoscaling_config: {smoothing_factor: 0.5, upscaling_factor: 2, downscale_delay_s: 20}", 0).Autoscaling
	want := &Autoscaling{Min: 1, Max: 100, Initial: -1, Target: 2, Interval: 10 * time.Second, LookBack: 30 * time.Second,
		UpDelay: 30 * time.Second, DownDelay: 20 * time.Second, ToZeroDelay: 20 * time.Second, UpFactor: 2, DownFactor: 0.5}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOverridesPileUp(t *testing.T) {
	running := deploymentOf("max_queued_requests: 3\n    num_replicas: 2", 0)
	got := new(Config).Update(running, deploymentOf("num_replicas: 4", 0))
	if got.MaxQueued != 3 || got.Replicas != 4 || got.Actor != running.Actor {
		t.Errorf("got %+v", got)
	}
}

func TestWhatMakesNewCode(t *testing.T) {
	plain := Read(withDeployment("num_replicas: 1"), 52).Applications[0].Code
	for keys, want := range map[string]bool{
		"num_replicas: 2": false, "max_ongoing_requests: 9": false, "autoscaling_config: {max_replicas: 2}": true,
		"request_router_config: {}": true, "num_replicas: 1\n  autoscaling_policy: {policy_function: a.b}": true,
		"num_replicas: 1\n  args: {a: 1}": true,
	} {
		if got := Read(withDeployment(keys), 52).Applications[0].Code != plain; got != want {
			t.Errorf("%s: got %v, want %v", keys, got, want)
		}
	}
}

func TestDesired(t *testing.T) {
	for _, c := range []struct {
		ongoing, factor float64
		running, want   int
	}{{2, 1, 1, 1}, {2.01, 1, 1, 2}, {7, 1, 1, 4}, {10, 0.5, 1, 3}, {0, 1, 4, 0}, {4, 0.1, 4, 3}} {
		if got, _ := (&Autoscaling{Target: 2, UpFactor: c.factor, DownFactor: c.factor}).Desired(c.ongoing, c.running); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestScaled(t *testing.T) {
	for _, c := range [][3]int{{10, 25, 3}, {10, 24, 2}, {1, 5, 1}, {5, 0, 0}, {0, 50, 0}} {
		if got := Scaled(c[0], new(float64(c[1]))); got != c[2] {
			t.Errorf("%d at %d%%: got %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range slices.Concat(mistakes, llmMistakes) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		config := Read(text, 0)
		if config.Rejection() != nil {
			return
		}
		for _, app := range config.Applications {
			for _, d := range app.Deployments {
				if d.MaxOngoing < 1 || d.Replicas < 1 || d.MaxQueued == 0 {
					t.Errorf("Serve would not take %+v", d)
				}
			}
		}
	})
}
