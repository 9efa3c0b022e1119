package cluster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/view"
)

func configMap(metadata string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {" + metadata + "}}"
}

func pod(metadata string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {" + metadata + "}, spec: {containers: [{name: a, image: a}]}}"
}

func TestCleanTrustsNoSelector(t *testing.T) {
	const queue = "{apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: %s, labels: {%s}}}"
	for options, want := range map[CleanOptions]string{
		{Run: "r1"}:               "DELETE ours, DELETE our-queue",
		{All: true}:               "DELETE ours, DELETE second, DELETE our-queue",
		{Run: "r3"}:               "",
		{Run: "r1", DryRun: true}: "",
	} {
		api := newStandIn(t,
			configMap("name: theirs"), configMap("name: blank, labels: {raysim/run: ''}"),
			configMap("name: ours, labels: {raysim/run: r1}"), configMap("name: second, labels: {raysim/run: r2}"),
			configMap("name: elsewhere, namespace: other, labels: {raysim/run: r1}"),
			fmt.Sprintf(queue, "their-queue", ""), fmt.Sprintf(queue, "our-queue", "raysim/run: r1, raysim/namespace: team"),
			fmt.Sprintf(queue, "other-queue", "raysim/run: r1, raysim/namespace: other"))
		_, err := Clean(t.Context(), api.access, options)
		if got := api.written(); got != want || err != nil {
			t.Errorf("%+v: got %q and %v, want %q", options, got, err, want)
		}
	}
}

func TestCleanSparesWhatChangesHandsMeanwhile(t *testing.T) {
	for _, next := range []string{"name: ours", "name: ours, uid: another"} {
		api := newStandIn(t, configMap("name: ours, labels: {raysim/run: r1}"))
		api.beforeDelete = func() { api.put(configMap(next)) }
		_, err := Clean(t.Context(), api.access, CleanOptions{})
		if got := api.written(); got != "" || err != nil {
			t.Errorf("%s: got %q and %v", next, got, err)
		}
	}
}

func TestCleanAsksBeforeItRemovesAColleaguesRun(t *testing.T) {
	api := newStandIn(t, configMap("name: a, labels: {raysim/run: r1, raysim/starter: colleague}"))
	_, err := Clean(t.Context(), api.access, CleanOptions{})
	wantBadInput(t, err, "pass --run r1")
	_, err = Clean(t.Context(), api.access, CleanOptions{Run: "r1"})
	if got := api.written(); got != "DELETE a" || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestATrialChangesAndCountsOnlyWhatIsStillItsOwn(t *testing.T) {
	api := newStandIn(t, pod("name: theirs, labels: {app: web}"), pod("name: far, namespace: other, labels: {app: web, raysim/run: r1}"))
	w := api.open("{apply: "+pod("name: ours, labels: {app: web}")+"}", "{delete: {kind: Pod, selector: app=web}}",
		"{delete: {kind: Pod, name: ours}}", "{patch: {kind: Pod, name: ours, set: {metadata.labels.a: b}}}")
	var notices strings.Builder
	w.options.Notices = &notices
	counted := func() int { return len(slices.Collect(view.All[*view.Pod](w.state))) }
	err := api.play(w, 0, nil)
	if err != nil || counted() != 1 {
		t.Fatalf("got %d pods and %v", counted(), err)
	}

	api.put(pod("name: ours, labels: {app: web}"))
	api.await(w, func() bool { return counted() == 0 })
	wantBadInput(t, api.play(w, 0, nil), "exists already")
	for step, refused := range map[int]bool{1: false, 2: true, 3: true} {
		err := api.play(w, step, nil)
		if _, got := errors.AsType[*view.Refusal](err); got != refused || !refused && err != nil {
			t.Errorf("step %d: got %v", step, err)
		}
	}
	err = errors.Join(w.Close(), w.Target.Close())
	if got := api.written(); got != "POST ours" || err != nil || !strings.Contains(notices.String(), "Pod ours stays") {
		t.Errorf("got %q, %v and %q", got, err, notices.String())
	}
}

func TestAStatefulSetsVolumesGoWithTheTrial(t *testing.T) {
	const claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s, labels: {%s}}}"
	api := newStandIn(t, fmt.Sprintf(claim, "theirs", ""))
	w := api.open("{apply: " + statefulSet + "}")
	err := api.play(w, 0, nil)
	api.put(fmt.Sprintf(claim, "data-db-0", "raysim/run: r1"))
	err = errors.Join(err, w.Close(), w.Target.Close())
	if got := api.written(); got != "POST db, DELETE data-db-0, DELETE db" || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
}
