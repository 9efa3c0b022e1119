package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
)

func TestFilesFoldersAndKustomizations(t *testing.T) {
	script, _, _ := strings.Cut(contentOf(t, "testdata/files.txtar"), "\n-- ")
	enter(t, "files.txtar")
	for _, block := range strings.Split(script, "\n$ ")[1:] {
		lines := strings.Split(block, "\n")
		t.Run(lines[0], func(t *testing.T) {
			exit, _ := strconv.Atoi(lines[0][:1])
			stdout, stderr := mustExit(t, exitCode(exit), "", lines[0][2:])
			for _, line := range lines[1:] {
				wanted, never := strings.CutPrefix(line, "! ")
				if !strings.HasPrefix(line, "#") && strings.Contains(stdout+stderr, wanted) == never {
					t.Errorf("want %q of:\n%s%s", line, stdout, stderr)
				}
			}
		})
	}
}

const namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: a}}"

func TestAGzippedFileIsNamedAsOne(t *testing.T) {
	t.Chdir(t.TempDir())
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, namespace)
	if errors.Join(err, writer.Close()) != nil {
		t.Fatal(err)
	}
	save(t, "packed", packed.String())
	save(t, "folder/dump.json.gz", packed.String())
	save(t, "trace.yaml", scenarioHead+"steps: [arrivals: {trace: packed, apply: "+namespace+"}]")
	save(t, "timing.yaml", scenarioHead+"environment: {timing: folder/dump.json.gz}\nsteps: []")
	for _, line := range []string{
		"run packed", "run trace.yaml", "run timing.yaml", "lint packed", "lint -", "lint folder", "explain packed", "init packed",
		"report packed", "report folder", "flakes packed", "flakes folder", "compare packed packed", "diff packed packed",
	} {
		_, stderr := mustExit(t, exitBadInput, packed.String(), line)
		mustHold(t, stderr, "compressed with gzip")
	}
}

func TestAnOutputReplacesNoInputAndNoOtherOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	inputs := map[string]string{
		"s.yaml": scenarioHead + `params: {p: 1}
environment: {snapshot: dump.yaml, timing: ./profile.yaml}
steps:
  - apply: manifests
  - arrivals: {trace: trace.csv, apply: {apiVersion: v1, kind: Namespace, metadata: {name: b}}}
  - let: {which: "'late'"}
  - expect: "false"
  - apply: step-${which}.yaml`,
		"manifests/a.yaml": namespace, "dump.yaml": namespace, "step-x.yaml": namespace, "step-late.yaml": namespace,
		"profile.yaml": "{apiVersion: raysim/v1, kind: TimingProfile}", "trace.csv": "at\n1s\n", "env.yaml": "{}", "kubeconfig": "{}",
	}
	for path, text := range inputs {
		save(t, path, text)
	}
	inputs["results/r.json"], _ = mustExit(t, exitFails, "", "run s.yaml -o json")
	save(t, "results/r.json", inputs["results/r.json"])
	err := errors.Join(os.Symlink("s.yaml", "soft"), os.Link("s.yaml", "hard"), os.Symlink("new", "dangling"), os.Symlink(".", "here"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"run s.yaml -o json=s.yaml", "run s.yaml -o json=manifests/../s.yaml", "run s.yaml -o json=soft", "run soft -o json=hard",
		"run s.yaml --state dump.yaml", "run s.yaml -o html=manifests/a.yaml", "run s.yaml -o json=profile.yaml", "run s.yaml -o json=trace.csv",
		"run s.yaml -o json=step-late.yaml", "run s.yaml --target cluster --kubeconfig kubeconfig --state kubeconfig",
		"run s.yaml -o json=new -o html=./new", "run s.yaml -o json=new --state here/new", "run s.yaml -o json=new -o html=dangling",
		"tune s.yaml --vary p=1,2 -o json=dump.yaml", "plan s.yaml -o json=s.yaml",
		"lint manifests -o sarif=manifests/a.yaml", "explain dump.yaml --env env.yaml -o json=env.yaml",
		"report results -o json=results/r.json", "flakes results -o json=results/r.json", "compare results 1/2 -o json=results/r.json",
		"diff results results -o json=results/r.json",
		"calibrate s.yaml results --out profile.yaml", "calibrate s.yaml results --out results/r.json",
		"calibrate s.yaml results --out new -o json=new",
	} {
		_, stderr := mustExit(t, exitBadInput, "", line)
		mustHold(t, stderr, "would overwrite")
	}
	for path, text := range inputs {
		if contentOf(t, path) != text {
			t.Errorf("%s has changed", path)
		}
	}
	// What an earlier run wrote is no input, and a device takes any number of writes.
	mustExit(t, exitFails, "", "run s.yaml -o json=results/r.json -o html=/dev/null -o junit=/dev/null")
}

func TestAnOutputReplacesNoFileThatAShellOpened(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "tied", namespace)
	tied, err := os.OpenFile("tied", os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer tied.Close()
	args := strings.Fields("lint - -o json=tied")
	asInput := execute(t.Context(), args, tied, io.Discard, io.Discard)
	asOutput := execute(t.Context(), args, strings.NewReader(namespace), tied, io.Discard)
	if asInput != exitBadInput || asOutput != exitBadInput || contentOf(t, "tied") != namespace {
		t.Errorf("got %v and %v, and the file holds %s", asInput, asOutput, contentOf(t, "tied"))
	}
}

func TestAnInterruptEndsTheWaitForStandardInput(t *testing.T) {
	for _, command := range []string{"run", "lint", "explain", "init", "report", "flakes"} {
		ctx, cancel := context.WithCancel(t.Context())
		stdin, writer := io.Pipe()
		go func() {
			// The write returns once the command is reading.
			_, _ = io.WriteString(writer, namespace)
			cancel()
		}()
		var stderr strings.Builder
		got := execute(ctx, []string{command, "-"}, stdin, io.Discard, &stderr)
		if got != exitBroken || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%s: %v: %s", command, got, &stderr)
		}
		writer.Close()
	}
}
