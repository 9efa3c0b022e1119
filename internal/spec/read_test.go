package spec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/view"
)

const podYAML = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostNetwork: true
  containers:
    - name: main
      image: app
      resources:
        requests: {cpu: 0.5, memory: 1Gi}
`

func sourceOf(files map[string]string) input.Source {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return input.Source{FS: all}
}

func readManifests(text string) (Manifests, error) {
	return ReadManifests(sourceOf(map[string]string{"m.yaml": text}), new(DefaultEnvironment(TestKinds)), []string{"m.yaml"})
}

func savedForms(t testing.TB) map[string]string {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(podYAML)
	if err != nil {
		t.Fatal(err)
	}
	const podJSON = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {"hostNetwork": true, "containers": [` +
		`{"name": "main", "image": "app", "resources": {"requests": {"cpu": 0.5, "memory": "1Gi"}}}]}}`
	return map[string]string{
		"CRLF":             strings.ReplaceAll(podYAML, "\n", "\r\n"),
		"BOM":              "\ufeff" + podYAML,
		"UTF-16":           wide,
		"empty documents":  "---\n# Source: chart\n---\n" + podYAML + "---\n...\n",
		"YAML 1.1 boolean": strings.Replace(podYAML, "true", "yes", 1),
		"null field":       strings.Replace(podYAML, "name: web", "name: web\n  creationTimestamp: null", 1),
		"merge key":        strings.Replace(podYAML, "{cpu: 0.5, memory: 1Gi}", "{cpu: 0.5, <<: {cpu: 9, memory: 1Gi}}", 1),
		"JSON":             podJSON,
		"JSON with tabs":   strings.ReplaceAll(podJSON, ", ", ",\n\t"),
		"List":             `{"apiVersion": "v1", "kind": "List", "items": [` + podJSON + `]}`,
		"array":            "[" + podJSON + "]",
	}
}

func TestManifestsReadAlikeHoweverTheyAreSaved(t *testing.T) {
	clean, err := readManifests(podYAML)
	if err != nil || clean[0].Object.(*view.Pod).Spec.Requests.CPU != 500 {
		t.Fatalf("%v %v", clean, err)
	}
	for name, text := range savedForms(t) {
		got, err := readManifests(text)
		if err != nil || len(got) != 1 || len(got[0].Findings) > 0 || !bytes.Equal(got[0].JSON(), clean[0].JSON()) {
			t.Errorf("%s: %v %v", name, got, err)
		}
	}
}

func TestAFolderIsReadInOrderWithoutWhatIsNoManifest(t *testing.T) {
	files := map[string]string{
		"app/b.yml": strings.Replace(podYAML, "web", "b", 1), "app/a/deep.YAML": strings.Replace(podYAML, "web", "a", 1),
		"app/values.yaml": "replicas: 3", "app/README.md": "# App", "app/.git/x.yaml": "{", "app/empty.yaml": "",
	}
	got, err := ReadManifests(sourceOf(files), new(DefaultEnvironment(TestKinds)), []string{"app"})
	if err != nil || len(got) != 2 || got[0].Key.Name != "a" || got[1].Key.Name != "b" {
		t.Fatalf("%v %v", got, err)
	}
}

const withParams = `apiVersion: raysim/v1
kind: Scenario
params: {cpu: 2, tag: 1.30, labels: {team: a}}
environment: {kubernetes: {version: 1.30}}
steps:
  - apply: pod.yaml
    set:
      spec.containers.main.resources.requests.cpu: ${cpu}
      spec.containers[0].image: app:${tag}-${HOME}
      metadata.labels: ${labels}
      metadata.labels.example.com/tier: gold
`

func TestParametersKeepTheirTypeAndTheirText(t *testing.T) {
	source := sourceOf(map[string]string{"s.yaml": withParams, "pod.yaml": podYAML})
	s, err := LoadScenario(TestKinds, source, "s.yaml", map[string]string{"cpu": "3"})
	if err != nil {
		t.Fatal(err)
	}
	pod := s.Manifests()[0].Object.(*view.Pod)
	if pod.Spec.Requests.CPU != 3000 || pod.Spec.Containers[0].Image != "app:1.30-${HOME}" || pod.Labels["team"] != "a" ||
		pod.Labels["example.com/tier"] != "gold" {
		t.Errorf("%s", s.Manifests()[0].JSON())
	}
	if got := s.Environment.Kubernetes.Version.String(); got != "1.30.0" {
		t.Errorf("the version is %s", got)
	}
	digestOf := func(scenario string, params map[string]string) string {
		other, err := LoadScenario(TestKinds, sourceOf(map[string]string{"dir/s.yaml": scenario, "dir/pod.yaml": "# A comment\n" + podYAML}),
			"dir/s.yaml", params)
		if err != nil {
			t.Fatal(err)
		}
		return other.Digest
	}
	if digestOf(strings.Replace(withParams, "cpu: 2", "cpu: 3", 1), nil) != s.Digest || digestOf(withParams, nil) == s.Digest {
		t.Error("the digest must follow the content and the parameters' values, and nothing else")
	}
	const patched = "{apiVersion: raysim/v1, kind: Scenario, steps: [patch: {kind: Pod, name: p, set: {metadata.labels.a: b%s}}]}"
	if digestOf(fmt.Sprintf(patched, ""), nil) == digestOf(fmt.Sprintf(patched, ", metadata.labels.c: null"), nil) {
		t.Error("the digest must follow the removal of a field")
	}
}

var traceForms = map[string]string{
	"plain":           "at,runtime,cpu\n0,90,0.5\n3600,5400,2\n",
	"durations":       "at,duration,cpu\r\n1h,1h30m,2\r\n0s,90s,0.5\r\n",
	"semicolons":      "\ufeffsep=;\nJobs\n\nArrival;Runtime (min);CPU;;\n0;1,5;0,5;;\n;;;;\n3600;90;2;;\n",
	"tabs and clocks": "Submit Time\tDuration\tcpu\n2026-01-31 23:30\t0:01:30\t0.5\n2026-02-01 00:30\t1:30:00\t2\n",
	"American dates":  "\"time\",\"runtime_s\",\"cpu\"\r\"1/31/2026 11:30 PM\",\"90\",\"0.5\"\r\"2/1/2026 12:30 AM\",\"5,400.00\",\"2\"",
	"month names":     "at,runtime,cpu\n31 Jan 2026 23:30,90,.5\n\"February 1, 2026 00:30\",5400,2\n",
	"serial dates":    "at (days),runtime,cpu\n46095,90,.5\n46095.041666666664,5400,2\n",
	"since 1970":      "timestamp, runtime, cpu, comment\n1767225600, 90, 0.5, first\n1767229200, 5400, 2.0,\n",
}

func readTrace(text string) (*Scenario, error) {
	const scenario = `{apiVersion: raysim/v1, kind: Scenario, steps: [{arrivals: {apply: pod.yaml, trace: t.csv,
  set: {spec.containers.0.resources.requests.cpu: "${cpu}"}}}]}`
	return LoadScenario(TestKinds, sourceOf(map[string]string{"s.yaml": scenario, "pod.yaml": podYAML, "t.csv": text}), "s.yaml", nil)
}

func TestTracesReadAlikeHoweverTheyAreSaved(t *testing.T) {
	type row struct {
		at, runtime time.Duration
		cpu         int64
	}
	for name, text := range traceForms {
		s, err := readTrace(text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var got []row
		for _, r := range s.Steps[0].Action.(*Arrivals).Rows {
			got = append(got, row{r.At.Round(time.Second), r.Runtime, r.Manifests[0].Object.(*view.Pod).Spec.Requests.CPU})
		}
		if !slices.Equal(got, []row{{0, 90 * time.Second, 500}, {time.Hour, 90 * time.Minute, 2000}}) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func wantBadInput(t *testing.T, err error) {
	if bad, ok := errors.AsType[*input.Error](err); err != nil && (!ok || bad.File == "") {
		t.Errorf("not reported as bad input in a file: %v", err)
	}
}

func FuzzScenario(f *testing.F) {
	f.Add(withParams)
	f.Add("{apiVersion: raysim/v1, kind: Scenario, steps: [{let: {a: '1'}}, {wait: {choice: ['${a}']}}, " +
		"{faults: {every: 1m, delete: {kind: Pod, selector: a=b}}}]}")
	f.Add("{apiVersion: raysim/v1, kind: Scenario, environment: {timing: {instant: true}, " +
		"nodePools: [{name: a, resources: {cpu: 1}, taints: [{key: a}]}]}}")
	f.Add("- 1")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := LoadScenario(TestKinds, sourceOf(map[string]string{"s.yaml": text, "pod.yaml": podYAML}), "s.yaml", nil)
		wantBadInput(t, err)
	})
}

func FuzzManifest(f *testing.F) {
	for _, text := range savedForms(f) {
		f.Add(text)
	}
	f.Add("{apiVersion: ray.io/v1, kind: RayJob, spec: {submissionMode: SidecarMode, " +
		"rayClusterSpec: {workerGroupSpecs: [{}, null]}, deletionStrategy: {onSuccess: {}}}}")
	f.Add("{apiVersion: ray.io/v1, kind: RayService, spec: {serveConfigV2: '[', upgradeStrategy: {clusterUpgradeOptions: {}}}}")
	f.Add("{apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, spec: {resourceGroups: [{flavors: [{}]}]}}")
	f.Fuzz(func(t *testing.T, text string) {
		manifests, err := readManifests(text)
		wantBadInput(t, err)
		for _, m := range manifests {
			m.PodSources()
		}
	})
}

func FuzzTrace(f *testing.F) {
	for _, text := range traceForms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := readTrace(text)
		wantBadInput(t, err)
	})
}

func TestATimeInAnotherFormIsShownTheRightOne(t *testing.T) {
	got, err := readManifests(`{apiVersion: v1, kind: Namespace, metadata: {name: a, creationTimestamp: "2026-01-01 00:00:00Z"}}`)
	if err != nil || !strings.HasSuffix(got[0].Refusal(), "make it a time such as 2026-01-31T14:05:00Z") {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestADumpedPodWithoutContainersGetsAWarning(t *testing.T) {
	got, err := readManifests(`{apiVersion: v1, kind: Pod, metadata: {name: a, uid: a}, status: {phase: Running}}`)
	if err != nil || len(got[0].Findings) != 1 || !strings.Contains(got[0].Findings[0].Message, "taken to request nothing") {
		t.Errorf("got %v, %v", got, err)
	}
}
