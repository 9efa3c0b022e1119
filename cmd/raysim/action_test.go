package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/internal/survive"
)

// actionStandIns take the place of Go, of its download and of the raysim that it builds.
var actionStandIns = map[string]string{
	"go":       `if [ "$1" = version ]; then echo "go version $HAS_GO any/any"; else exec "$STAND_INS/go-build" "$@"; fi`,
	"go-build": `while [ "$1" != -o ]; do shift; done; mkdir -p "${2%/*}"; cp "$STAND_INS/built" "$2"`,
	"curl":     `echo "download $*" >&2; mkdir -p go/bin; cp "$STAND_INS/go-build" go/bin/go; tar -czf - go`,
	"built":    `printf raysim; printf ' [%s]' "$@"; [ "$2" = -o ] || exit 0; echo "report of $1" >"${3#markdown=}"; [ "$1" = compare ]`,
}

// action returns a function that runs the action's steps in the working directory, with some variables.
func action(t *testing.T) func(t *testing.T, variables ...string) (printed string, exit int) {
	_, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("the action's steps need bash")
	}
	var action struct {
		Runs struct{ Steps []struct{ Uses, Run string } }
	}
	err = yaml.Unmarshal([]byte(contentOf(t, "../../action.yml")), &action)
	if err != nil {
		t.Fatal(err)
	}
	source, _ := filepath.Abs("../..")
	bin := t.TempDir()
	for name, script := range actionStandIns {
		err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700)
		if err != nil {
			t.Fatal(err)
		}
	}
	return func(t *testing.T, variables ...string) (string, int) {
		env := append([]string{
			"PATH=" + bin + ":" + os.Getenv("PATH"), "STAND_INS=" + bin, "HAS_GO=go1.24.3", "RUNNER_TEMP=" + t.TempDir(),
			"RUNNER_OS=Linux", "RUNNER_ARCH=X64", "GITHUB_ACTION_PATH=" + source, "SCENARIO=s.yaml", "REPORTS=reports",
			"GITHUB_PATH=path", "GITHUB_ENV=env", "GITHUB_OUTPUT=output", "GITHUB_STEP_SUMMARY=summary",
		}, variables...)
		var printed strings.Builder
		exit := 0
		for _, step := range action.Runs.Steps {
			if step.Uses != "" || exit != 0 || strings.Contains(step.Run, "${{") {
				t.Fatalf("got exit %d, an input in a script, or the action %q, which may change the job:\n%s", exit, step.Uses, &printed)
			}
			shell := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", step.Run)
			shell.Env, shell.Stdout, shell.Stderr = env, &printed, &printed
			_ = shell.Run()
			exit = shell.ProcessState.ExitCode()
		}
		return printed.String(), exit
	}
}

func TestTheActionLeavesLaterStepsAlone(t *testing.T) {
	run := action(t)
	for version, downloads := range map[string]bool{"go1.24.3": false, "go1.20": true, "": true} {
		t.Run("with "+version, func(t *testing.T) {
			t.Chdir(t.TempDir())
			printed, exit := run(t, "HAS_GO="+version)
			mustHold(t, printed, "raysim [run]", "[json=reports/result.json]", "[junit=reports/junit.xml]", "[--] [s.yaml]")
			mustHold(t, contentOf(t, "summary")+contentOf(t, "output"), "report", "binary=/")
			if exit != 1 || strings.Contains(printed, ".linux-amd64.tar.gz") != downloads {
				t.Errorf("got exit %d, want raysim's 1, and a download: %t\n%s", exit, downloads, printed)
			}
			for _, name := range []string{"path", "env"} {
				if written, _ := os.ReadFile(name); len(written) > 0 {
					t.Errorf("later steps get %q in their %s", written, name)
				}
			}
		})
	}
}

func TestTheActionFetchesItsBaseAndDoesBoth(t *testing.T) {
	run := action(t)
	enterShallowClone(t)
	printed, exit := run(t, "BASE=main", "LINT=app\nmy $(files)\n", "TOLERANCE=5%")
	fetched := "[--base=" + contentOf(t, ".git/FETCH_HEAD")[:7]
	mustHold(t, printed, "raysim [lint]", fetched, "[--] [app] [my $(files)]", "raysim [compare]", "[--or-alone]", "[--tolerance=5%]")
	mustHold(t, contentOf(t, "summary"), "report of lint\nreport of compare")
	if exit != 1 {
		t.Errorf("got exit %d, want that of lint:\n%s", exit, printed)
	}
	mustExit(t, exitHolds, "", "compare ci/gate.yaml --trials 2 --base FETCH_HEAD")
	for _, variable := range []string{"BASE=none", "BASE=--depth=2", "BASE=main:other", "SCENARIO="} {
		printed, exit := run(t, variable)
		if exit != 2 || !strings.Contains(printed, "::error::") || strings.Contains(printed, "raysim [") {
			t.Errorf("with %s, got exit %d:\n%s", variable, exit, printed)
		}
	}
}

func TestTheActionPlaysAShardAndMergesAnyKind(t *testing.T) {
	run := action(t)
	t.Chdir(t.TempDir())
	printed, exit := run(t, "SHARD=2/4", "TRIALS=2000")
	mustHold(t, printed, "raysim [run] [--shard=2/4] [--details] [--trials=2000] [-o] [json=reports/result.json] [--] [s.yaml]")
	if _, refused := run(t, "SHARD=2/4", "BASE=main"); exit != 0 || refused != 2 {
		t.Errorf("got exit %d, and %d with a base", exit, refused)
	}
	for kind, junit := range map[string]bool{"Result": true, study.KindShare: false, survive.KindShare: false} {
		save(t, "shards/1/result.json", `{"kind": "`+kind+`"}`)
		printed, _ := run(t, "SCENARIO=", "RESULTS=shards")
		if !strings.Contains(printed, "raysim [report]") || strings.Contains(printed, "junit") != junit {
			t.Errorf("for a %s: %s", kind, printed)
		}
	}
}
