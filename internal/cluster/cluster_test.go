package cluster

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func load(t *testing.T, environment, step string) *spec.Scenario {
	t.Helper()
	text := "{apiVersion: raysim/v1, kind: Scenario, environment: {" + environment + "}, steps: [" + step + "]}"
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{Stdin: strings.NewReader(text)}, input.Stdin, nil)
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

func wantBadInput(t *testing.T, err error, says string) {
	t.Helper()
	if _, bad := errors.AsType[*input.Error](err); !bad || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want bad input that says %q", err, says)
	}
}

func TestContextAndNamespaceMustBeNamed(t *testing.T) {
	kubeconfig := filepath.Join(t.TempDir(), "config")
	const config = "{apiVersion: v1, kind: Config, current-context: staging, contexts: [{name: staging, context: {}}]}"
	if err := os.WriteFile(kubeconfig, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ context, namespace, says string }{
		{"", "team", "needs both --context and --namespace"},
		{"staging", "", "needs both --context and --namespace"},
		{"stagin", "team", `did you mean "staging"?`},
	} {
		_, err := Access{Kubeconfig: kubeconfig, Context: c.context, Namespace: c.namespace}.config()
		wantBadInput(t, err, c.says)
	}
}

func TestWhatTheLabCannotPlayIsRefusedBeforeItStarts(t *testing.T) {
	t.Setenv("RAYSIM_LAB", t.TempDir())
	for _, c := range []struct{ environment, step, says string }{
		{"kuberay: {batchScheduler: yunikorn}", "{wait: 1s}", "cannot run yunikorn"},
		{"nodePools: [{name: a, autoscale: true, max: 2, resources: {cpu: 1}}]", "{wait: 1s}", "scaleDownEnabled: false"},
		{"", "{tasks: {cluster: a, duration: 1s}}", "no Ray runs in the lab's pods"},
		{"", "{expect: services.web.replicas == 0}", "does not count its replicas"},
		{"", "{actors: {cluster: a, detached: true}}", "detached actors"},
	} {
		_, err := NewLab(t.Context(), load(t, c.environment, c.step), Options{})
		wantBadInput(t, err, c.says)
	}
}

func TestOnlyAVerdictOnTheObjectIsARefusal(t *testing.T) {
	resource := schema.GroupResource{Resource: "pods"}
	for _, c := range []struct {
		err  error
		want bool
	}{
		{apierrors.NewInvalid(schema.GroupKind{Kind: "Pod"}, "a", nil), true},
		{apierrors.NewForbidden(resource, "a", errors.New("exceeded quota: team")), true},
		{apierrors.NewForbidden(resource, "a", errors.New(`User "b" cannot create resource "pods" in API group ""`)), false},
		{apierrors.NewGenericServerResponse(http.StatusNotFound, "POST", resource, "a", "a proxy's page", 0, true), false},
		{apierrors.NewInternalError(errors.New("failed calling webhook")), false},
		{apierrors.NewTooManyRequests("later", 1), false},
		{apierrors.NewUnauthorized("expired"), false},
		{errors.New("connection refused"), false},
	} {
		if got := isRefusal(c.err); got != c.want {
			t.Errorf("%v: got %t", c.err, got)
		}
	}
}

func TestMessagesHideSecrets(t *testing.T) {
	scenario := load(t, "", `{apply: {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {key: c3dvcmRmaXNo}}},
{apply: {apiVersion: v1, kind: Pod, metadata: {name: a},
  spec: {containers: [{name: a, image: a, env: [{name: A, value: 'say "please"'}, {name: B, value: "1"}]}]}}}`)
	known := secretsOf(scenario.Manifests())
	condition := map[string]any{"message": "it said swordfish"}
	known.hideInStatus(&object{Object: map[string]any{"status": map[string]any{"conditions": []any{condition}}}})
	if condition["message"] != "it said (hidden)" {
		t.Errorf("got %v", condition)
	}
	err := known.hide(input.Errorf(`1 of c3dvcmRmaXNo, swordfish and %q`, `say "please"`))
	wantBadInput(t, err, `1 of (hidden), (hidden) and "(hidden)"`)
}

func TestResourceNamesStayTextInTheEntrypoint(t *testing.T) {
	entrypoint, err := plan{Verb: "tasks", Resources: view.RayResources{"'; echo $HOME `id`": 1}}.entrypoint()
	if err != nil {
		t.Fatal(err)
	}
	got, err := exec.Command("/bin/sh", "-c", `python() { printf %s "$2$3"; }; `+entrypoint).Output()
	want := driver + `{"verb":"tasks","count":0,"resources":{"'; echo $HOME ` + "`id`" + `":1},"retries":0}`
	if err != nil || string(got) != want {
		t.Errorf("the driver would get %s (%v)", got, err)
	}
}

func TestTheDriversLastWholeReportCounts(t *testing.T) {
	// Ray's log begins with the entrypoint, and may end in the middle of a line.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"status": "RUNNING", "logs": "  print(\"raysim: waiting=%d\")\nraysim: waiting=3 running=0 finished=0 lost=0\n` +
			`raysim: waiting=1 running=2 finished=0 lost=0\nraysim: waiting=0 runn"}`))
	}))
	defer server.Close()
	state, err := dashboardAt(server, "").state(t.Context(), "a")
	if want := (counts{waiting: 1, running: 2}); err != nil || state.counts == nil || *state.counts != want {
		t.Errorf("got %+v (%v), want %+v", state.counts, err, want)
	}
}
