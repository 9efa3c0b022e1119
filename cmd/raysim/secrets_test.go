package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/secret"
)

// plant unpacks the inputs with a marker in every place of a secret. Each differs, so that no place is covered by another.
func plant(t *testing.T) {
	t.Helper()
	count := 0
	for _, file := range enter(t, "secrets.txtar") {
		save(t, file.Name, regexp.MustCompile("MARK").ReplaceAllStringFunc(string(file.Data), func(string) string {
			count++
			return fmt.Sprintf("MARK-%d", count)
		}))
	}
}

func TestNoOutputHoldsASecret(t *testing.T) {
	plant(t)
	marker := regexp.MustCompile(`.{0,80}(MARK|ECHOED|RUNIT0VE).{0,20}`)
	search := func(line, text string) {
		if leaks := marker.FindAllString(text, -1); leaks != nil {
			t.Errorf("raysim %s:\n%s", line, strings.Join(leaks, "\n"))
		}
	}
	const page = " -o text=out/text -o markdown=out/md -o html=out/html -o json=out/json"
	const result = page + " -o junit=out/junit -o prometheus=out/prom"
	const manifests = " job.yaml service.yaml dump.yaml faulty.yaml"
	type command struct {
		exit exitCode
		line string
	}
	commands := []command{
		{exitFails, "run scenario.yaml --timeline --details --state out/state --set hf=MARK-a --set=apiToken=MARK-b" + result},
		{exitFails, "run scenario.yaml --timeline --trials 4 -o json -o json=saved.json"},
		{exitFails, "lint" + manifests + page + " -o sarif=out/sarif"},
		{exitFails, "explain" + manifests + page + " -o sarif=out/sarif"},
		{exitFails, "tune scenario.yaml --vary size=1,2" + page},
		{exitFails, "tune scenario.yaml --vary OWN.value=MARK-f,MARK-g --set train.spec.entrypoint=MARK-h" + page},
		{exitFails, "run scenario.yaml --set OWN.value=MARK-i --set train.spec.runtimeEnvYAML.env_vars.NEW=MARK-j" + result},
		{exitFails, "run scenario.yaml --shrink out/small --set hf=MARK-k --set OWN.value=MARK-l" + page},
		{exitFails, "survive job.yaml service.yaml --depth 1 --trials 1 --out out -o csv=out/csv" + page},
		{exitFails, "survive scenario.yaml --depth 1 --trials 1 --out out" + page},
		{exitFails, "survive - --depth 1 --trials 1 --out out" + page},
		{exitHolds, "run scenario.yaml --shard 1/1 --details --set hf=MARK-m"},
		{exitHolds, "tune scenario.yaml --shard 1/1 --vary OWN.value=MARK-n,MARK-o"},
		{exitHolds, "survive scenario.yaml --shard 1/1 --depth 1 --trials 1 --out out"},
		{exitFails, "plan scenario.yaml" + page},
		{exitFails, "report saved.json" + result},
		{exitHolds, "flakes saved.json" + page},
		{exitHolds, "compare saved.json saved.json" + page},
		{exitHolds, "diff saved.json saved.json" + page},
		{exitHolds, "calibrate scenario.yaml saved.json --trials 1 --out out/profile" + page},
		{exitHolds, "init job.yaml service.yaml dump.yaml --out out/scenario"},
		{exitHolds, "init - --out out/scenario"},
		{exitHolds, "init - -o json"},
		{exitBadInput, "run scenario.yaml --set token=MARK-c --trials token=MARK-c"},
		{exitBadInput, "lint https://a:MARK-d@host.example/a.yaml?sig=MARK-e"},
	}
	bad, _ := filepath.Glob("bad/*")
	for _, path := range bad {
		save(t, path+".applied", scenarioHead+"steps: [apply: "+filepath.Base(path)+"]")
		if strings.Contains(path, ".") && strings.Contains(contentOf(t, path), "Scenario") {
			commands = append(commands, command{exitBadInput, "run " + path})
			continue
		}
		for _, line := range []string{"lint " + path, "explain " + path, "init " + path, "run " + path + ".applied"} {
			commands = append(commands, command{exitBadInput, line})
		}
	}
	stdin := contentOf(t, "job.yaml") + "---\n" + contentOf(t, "service.yaml") + "---\n" + contentOf(t, "dump.yaml")
	for _, c := range commands {
		save(t, "out/none", "")
		stdout, stderr := mustExit(t, c.exit, stdin, c.line)
		search(c.line, stdout+stderr)
		written, _ := filepath.Glob("out/*")
		for _, path := range written {
			search(c.line+", in "+path, contentOf(t, path))
		}
		err := os.RemoveAll("out")
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestAStateWithoutSecretsIsStillASnapshot(t *testing.T) {
	plant(t)
	mustExit(t, exitFails, "", "run scenario.yaml --state state.json")
	mustHold(t, contentOf(t, "state.json"), "python train.py (hidden) --token (hidden)", "--epochs 3", `"raysim/runtime": "1h"`,
		"ray start --num-cpus=7 --redis-password=(hidden) --block", "https://(hidden)@git.example/web.zip", `"value": "0"`)
	save(t, "again.yaml", scenarioHead+`environment: {snapshot: state.json, serve: {handlers: {Model: {}}}}
steps: [{wait: 1m}, {expect: "services['web'].ready && jobs['train'].status == 'Running'"}]`)
	mustExit(t, exitHolds, "", "run again.yaml")
}

func TestOrdinaryValuesChangeNoOutput(t *testing.T) {
	plant(t)
	variables := []string{"{name: PASSWORD, value: trainer}", "{name: TAINT_KEY, value: nvidia.com/gpu}"}
	for i, value := range strings.Fields(`1 true 600000 trainer default Pending Running warning expected nodes available Insufficient
		ml-research nvidia.com/gpu ordinary.yaml ${model} node-0`) {
		variables = append(variables, fmt.Sprintf("{name: V%d, value: %q}", i, value))
	}
	scenario, outputs := contentOf(t, "ordinary.yaml"), map[string]bool{}
	for _, env := range []string{"", strings.Join(variables, ", ")} {
		save(t, "ordinary.yaml", strings.Replace(scenario, "ENV", "["+env+"]", 1))
		stdout, stderr := mustExit(t, exitFails, "", "run ordinary.yaml --timeline --set model=llama-3-70b")
		outputs[stdout+stderr] = true
	}
	for text := range outputs {
		if len(outputs) > 1 || strings.Contains(text, secret.Hidden) {
			t.Error(text)
		}
	}
}
