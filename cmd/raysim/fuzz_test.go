package main

import (
	"context"
	"strings"
	"testing"
	"time"
)

// anyScenario fails on some seeds, and has a cluster for faults to strike.
const anyScenario = scenarioHead + `params: {limit: 5s}
environment: {timing: instant, nodePools: [{name: n, count: 2, resources: {cpu: 8, memory: 32Gi}, pricePerHour: 1}]}
steps:
  - apply: {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: c},
      spec: {headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray,
      env: [{name: MODE, value: a}], resources: {limits: {cpu: 1, memory: 4Gi}}}]}}}}}
  - wait: {uniform: [0s, 8s]}
  - expect: elapsed < duration('${limit}')
`

func executed(ctx context.Context, stdin string, args ...string) (exit exitCode, stdout, stderr string) {
	var out, errs strings.Builder
	exit = execute(ctx, args, strings.NewReader(stdin), &out, &errs)
	return exit, out.String(), errs.String()
}

// FuzzFlag gives a flag any value, and interrupts what then takes long. None of these flags names a file or a server.
func FuzzFlag(f *testing.F) {
	flags := []struct{ line, value string }{
		{"run - --set=", "limit=9s"}, {"run - --set=",
			"RayCluster.c.spec.headGroupSpec.template.spec.containers.ray.resources.limits.cpu=2"},
		{"run - --set=", "MODE.value={a: [1]}"}, {"run - --max-flake-rate=", "2%"}, {"run - --shard=", "0+1/3"}, {"run - --trials=", "7"},
		{"tune - --vary=", "limit=1s..9s:4s"}, {"tune - --vary=limit=1s,2s --minimize=", "cost + double(size(pods))"},
		{"plan - --vary=", "cpu=1,2"}, {"survive - --within=", "1d2h"}, {"survive - --max-outage=", "1.5s"},
		{"survive - --effort=", "1e-2"},
		{"compare 1/50 6/25 --tolerance=", "5%"}, {"report - --max-flake-rate=", "0.1"}, {"diff - - --max-error=", "10%"},
		{"init --from=- --column=", "runtime=Elapsed:ms"},
	}
	for i, flag := range flags {
		f.Add(uint8(i), flag.value)
	}
	f.Fuzz(func(t *testing.T, which uint8, value string) {
		args := strings.Fields(flags[int(which)%len(flags)].line)
		args[len(args)-1] += value
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		exit, stdout, stderr := executed(ctx, anyScenario, args...)
		if exit == exitBroken && ctx.Err() == nil && !strings.Contains(stdout, "no trial was judged") ||
			exit == exitBadInput && stderr == "" {
			t.Errorf("%q: %v\n%s%s", args, exit, stdout, stderr)
		}
	})
}

// FuzzShards merges what may be damaged, and writes it.
func FuzzShards(f *testing.F) {
	for _, line := range []string{
		"run - --trials 4", "tune - --vary limit=1s,6s,9s --trials 2 --minimize cost",
		"survive - --set limit=1h --trials 1 --within 1s --effort 0.002",
	} {
		var shards string
		for _, shard := range []string{"1/2", "2/2"} {
			exit, stdout, stderr := executed(f.Context(), anyScenario, append(strings.Fields(line), "--shard", shard)...)
			if exit != exitHolds {
				f.Fatal(stderr)
			}
			shards += strings.Join(strings.Fields(stdout), " ")
		}
		f.Add(shards)
	}
	f.Fuzz(func(t *testing.T, shards string) {
		for _, format := range []string{"text", "html", "csv"} {
			exit, stdout, stderr := executed(t.Context(), shards, "report", "-", "-o", format)
			if exit == exitBadInput {
				return
			}
			if exit == exitBroken && stdout == "" {
				t.Fatal(stderr)
			}
		}
	})
}
