package kustomize

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/raysim/raysim/internal/input"
)

func build(files map[string]string) ([]Object, error) {
	all := fstest.MapFS{"app/pod.yaml": {Data: []byte("{apiVersion: v1, kind: Pod, metadata: {name: p}}")}}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	source := input.Source{FS: all}
	tree, err := Open(Files{Source: source, YAML: source.Read}, "app")
	if err != nil {
		return nil, err
	}
	return tree.Build()
}

func TestNothingIsFetchedOrRun(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	bin := t.TempDir()
	for _, program := range []string{"git", "helm"} {
		err := os.WriteFile(filepath.Join(bin, program), []byte("#!/bin/sh\n: >\"$0.ran\"\n"), 0o755)
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)

	const builtin = "{apiVersion: builtin, metadata: {name: a}, kind: "
	for text, want := range map[string]string{
		"resources: [URL]":                             "is remote",
		"Resources: [URL]":                             "is remote",
		"resources: ['git::URL']":                      "is remote",
		"resources: ['file://" + bin + "']":            "is remote",
		"resources: [../base]":                         "base/kustomization.yaml:2: URL is remote",
		"bases: [URL]":                                 "is remote",
		"components: [URL]":                            "is remote",
		"crds: [URL]":                                  "is remote",
		"configurations: [URL]":                        "is remote",
		"openapi: {path: URL}":                         "is remote",
		"patches: [{path: URL}]":                       "is remote",
		"patchesJson6902: [{path: URL}]":               "is remote",
		"patchesStrategicMerge: [URL]":                 "is remote",
		"replacements: [{path: URL}]":                  "is remote",
		"configMapGenerator: [{name: a, env: URL}]":    "is remote",
		"secretGenerator: [{name: a, files: [k=URL]}]": "is remote",
		"generators: [URL]":                            "is remote",
		"validators: [URL]":                            "is remote",
		"transformers: [patcher.yaml]":                 "is remote",
		"transformers: [../settings]":                  "is remote",
		"transformers: ['" + builtin + "PatchTransformer, path: URL}']":                       "is remote",
		"transformers: ['" + builtin + "PatchStrategicMergeTransformer, paths: [URL]}']":      "is remote",
		"transformers: ['" + builtin + "ValueAddTransformer, targetFilePath: URL}']":          "is remote",
		"transformers: ['" + builtin + "ReplacementTransformer, replacements: [path: URL]}']": "is remote",
		"generators: ['" + builtin + "SecretGenerator, envs: [URL]}']":                        "is remote",
		"generators: ['" + builtin + "HelmChartInflationGenerator, repo: URL}']":              "runs neither",
		"generators: ['{apiVersion: a.example/v1, kind: Own, metadata: {name: a}}']":          "runs neither",
		"helmCharts: [{name: a, repo: URL}]":                                                  "does not run Helm",
	} {
		fill := strings.NewReplacer("URL", server.URL+"/org/repo/file").Replace
		_, err := build(map[string]string{
			"app/kustomization.yaml":  fill(text),
			"app/patcher.yaml":        fill(builtin + "PatchTransformer, Path: URL}"),
			"base/kustomization.yaml": fill("resources:\n- URL"),
			// The settings are local as they are written, and remote once they are patched.
			"settings/patcher.yaml":       builtin + "PatchTransformer, path: pod.yaml}",
			"settings/kustomization.yaml": fill("resources: [patcher.yaml]\npatches: [patch: '" + builtin + "PatchTransformer, path: URL}']"),
		})
		if err == nil || !strings.Contains(err.Error(), fill(want)) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	ran, _ := filepath.Glob(filepath.Join(bin, "*.ran"))
	if requests.Load() > 0 || len(ran) > 0 {
		t.Errorf("%d requests were sent, and these ran: %v", requests.Load(), ran)
	}
}

func TestWhatIsRemote(t *testing.T) {
	for reference, want := range map[string]bool{
		"github.com/org/repo//base?ref=v1": true, "GitHub.com:org/repo": true, "git@host.example:org/repo.git": true,
		"ssh://host.example/org/repo": true, "HTTPS://host.example/a.yaml": true,
		"../base": false, "job@2.yaml": false, "http-service.yaml": false, "./github.com/org/repo": false,
	} {
		if remote.MatchString(reference) != want {
			t.Errorf("%s: want %t", reference, want)
		}
	}
}

func TestBuiltInPluginsAndGeneratorsRun(t *testing.T) {
	objects, err := build(map[string]string{
		"app/kustomization.yaml": "resources: [pod.yaml]\ntransformers: [patcher.yaml]\nconfigMapGenerator: [{name: code, files: [b.py=a.py]}]",
		"app/patcher.yaml":       "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: patch.yaml}",
		"app/patch.yaml":         "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}",
		"app/a.py":               "pass",
	})
	if err != nil || len(objects) != 2 {
		t.Fatal(objects, err)
	}
	const pod = `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"p"},"spec":{"nodeName":"a"}}`
	if !strings.Contains(string(objects[0].JSON), `"b.py":"pass"`) || string(objects[1].JSON) != pod || objects[1].Origin != "app/pod.yaml" {
		t.Errorf("got %s", objects)
	}
}

// It builds nothing: only the references are ours to read, and one that slipped through would be fetched.
func FuzzOpen(f *testing.F) {
	f.Add("resources: [pod.yaml, ../base]\ncomponents: [../base]\npatches: [{path: pod.yaml}]\n"+
		"configMapGenerator: [{name: c, files: [a=pod.yaml]}]", "resources: [../app]")
	f.Add("bases: [../base]\npatchesStrategicMerge: [pod.yaml, '{kind: Pod}']\ntransformers: [other.yaml]\n"+
		"replacements: [{path: other.yaml}]",
		"{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: pod.yaml}")
	f.Fuzz(func(t *testing.T, own, other string) {
		source := input.Source{FS: fstest.MapFS{
			"app/kustomization.yaml": {Data: []byte(own)}, "app/other.yaml": {Data: []byte(other)},
			"base/kustomization.yaml": {Data: []byte(other)},
			"app/pod.yaml":            {Data: []byte("{apiVersion: v1, kind: Pod, metadata: {name: p}}")},
		}}
		PatchedBy(source, "app/pod.yaml")
		tree, err := Open(Files{Source: source, YAML: source.Read}, "app")
		if _, bad := errors.AsType[*input.Error](err); err != nil && !bad {
			t.Fatalf("no message for the user: %v", err)
		}
		if err == nil && len(tree.Shaping("app/pod.yaml")) > 0 && !tree.Component && len(tree.parts) == 0 && !tree.Uses("app/pod.yaml") {
			t.Error("it shapes a file that it has not read")
		}
	})
}
