package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// actionStandIns take the place of Go, of its download and of the raysim that it builds.
var actionStandIns = map[string]string{
	"go":       `if [ "$1" = version ]; then echo "go version $HAS_GO any/any"; else exec "$STAND_INS/go-build" "$@"; fi`,
	"go-build": `while [ "$1" != -o ]; do shift; done; mkdir -p "${2%/*}"; cp "$STAND_INS/built" "$2"`,
	"curl":     `echo "download $*" >&2; mkdir -p go/bin; cp "$STAND_INS/go-build" go/bin/go; tar -czf - go`,
	"built":    `echo "raysim $*"; echo report >"$REPORTS/report.md"; exit 1`,
}

func TestTheActionLeavesLaterStepsAlone(t *testing.T) {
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
	for version, downloads := range map[string]bool{"go1.24.3": false, "go1.20": true, "": true} {
		t.Run("with "+version, func(t *testing.T) {
			bin := t.TempDir()
			t.Chdir(t.TempDir())
			for name, script := range actionStandIns {
				err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700)
				if err != nil {
					t.Fatal(err)
				}
			}
			env := []string{
				"PATH=" + bin + ":" + os.Getenv("PATH"), "STAND_INS=" + bin, "HAS_GO=" + version, "RUNNER_TEMP=" + t.TempDir(),
				"RUNNER_OS=Linux", "RUNNER_ARCH=X64", "GITHUB_ACTION_PATH=" + source, "SCENARIO=s.yaml", "REPORTS=reports",
				"GITHUB_PATH=path", "GITHUB_ENV=env", "GITHUB_OUTPUT=output", "GITHUB_STEP_SUMMARY=summary",
			}
			var printed strings.Builder
			exit := 0
			for _, step := range action.Runs.Steps {
				if step.Uses != "" || exit != 0 {
					t.Fatalf("got exit %d, or the action %q, which may change the job:\n%s", exit, step.Uses, &printed)
				}
				shell := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", step.Run)
				shell.Env, shell.Stdout, shell.Stderr = env, &printed, &printed
				_ = shell.Run()
				exit = shell.ProcessState.ExitCode()
			}
			mustHold(t, printed.String(), "raysim run -o json=reports/result.json", "-- s.yaml")
			mustHold(t, contentOf(t, "summary")+contentOf(t, "output"), "report", "binary=/")
			if exit != 1 || strings.Contains(printed.String(), ".linux-amd64.tar.gz") != downloads {
				t.Errorf("got exit %d, want raysim's 1, and a download: %t\n%s", exit, downloads, &printed)
			}
			for _, name := range []string{"path", "env"} {
				if written, _ := os.ReadFile(name); len(written) > 0 {
					t.Errorf("later steps get %q in their %s", written, name)
				}
			}
		})
	}
}
