package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

// git runs in the working directory, without the machine's own settings.
func git(t *testing.T, args ...string) {
	t.Helper()
	_, err := exec.LookPath("git")
	if err != nil {
		t.Skip("--base needs git")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	// A hook that runs the tests has these, and they lead to its repository.
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"} {
		t.Setenv(name, "")
		os.Unsetenv(name)
	}
	settings := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"}
	out, err := exec.CommandContext(t.Context(), "git", append(settings, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

func commit(t *testing.T) {
	t.Helper()
	git(t, "init", "--initial-branch=main")
	git(t, "add", "--all")
	git(t, "commit", "--allow-empty", "--message=Save")
}

func replaceIn(t *testing.T, path, before, after string) {
	t.Helper()
	text := contentOf(t, path)
	mustHold(t, text, before)
	save(t, path, strings.ReplaceAll(text, before, after))
}

func link(t *testing.T, target, path string) {
	t.Helper()
	_ = os.Remove(path)
	err := os.Symlink(target, path)
	if err != nil {
		t.Fatal(err)
	}
}

const (
	smallPod = "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers:\n" +
		"  - {name: c, image: busybox, resources: {requests: {cpu: 1}}}\n"
	largePod = "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers:\n" +
		"  - {name: c, image: busybox, resources: {requests: {cpu: 9}}}\n"
)

// gateOn is a scenario that holds with the small pod, and fails with the large one.
func gateOn(path string) string {
	return scenarioHead + "environment: {nodePools: [{name: pool, resources: {cpu: 4, memory: 8Gi}}]}\nsteps:\n- apply: " + path +
		"\n- expect: {name: start, that: pods.running >= 1, within: 10m}\n"
}

func enterGate(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "ci/gate.yaml", gateOn("../app/pod.yaml"))
	save(t, "app/pod.yaml", smallPod)
	commit(t)
}

// enterShallowClone has one commit of a branch, as a job in CI does.
func enterShallowClone(t *testing.T) {
	enterGate(t)
	git(t, "checkout", "-b", "change")
	commit(t)
	origin, _ := os.Getwd()
	t.Chdir(t.TempDir())
	git(t, "clone", "--depth=1", "file://"+origin, ".")
}

func fingerprint(t *testing.T) string {
	sum := sha256.New()
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			fmt.Fprint(sum, path, contentOf(t, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func TestTheBaseIsReadWhereverItsFilesLie(t *testing.T) {
	const gate = "ci/gate.yaml"
	applying := func(t *testing.T, path string) {
		save(t, gate, gateOn(path))
		commit(t)
	}
	// Each leaves the large pod in the working tree and the small one in main, and returns the scenario's path.
	for name, change := range map[string]func(t *testing.T, top string) string{
		"from a new subfolder": func(t *testing.T, _ string) string {
			save(t, "new/er/note", "")
			t.Chdir("new/er")
			return "../../" + gate
		},
		"from outside, by a link": func(t *testing.T, top string) string {
			t.Chdir(t.TempDir())
			link(t, top, "clone")
			return "clone/" + gate
		},
		"by absolute paths": func(t *testing.T, top string) string {
			applying(t, filepath.Join(top, "app/pod.yaml"))
			return filepath.Join(top, gate)
		},
		"by a link that led elsewhere": func(t *testing.T, _ string) string {
			save(t, "old/pod.yaml", smallPod)
			save(t, "app/pod.yaml", largePod)
			link(t, "../old", "ci/current")
			applying(t, "current/pod.yaml")
			link(t, "../app", "ci/current")
			return gate
		},
		"in a folder that has lost a file": func(t *testing.T, _ string) string {
			applying(t, "../app")
			git(t, "mv", "app/pod.yaml", "app/other.yaml")
			save(t, "app/other.yaml", largePod)
			return gate
		},
		"in a kustomization's base": func(t *testing.T, _ string) string {
			save(t, "app/kustomization.yaml", "resources: [pod.yaml]\n")
			save(t, "prod/kustomization.yaml", "resources: [../app]\nnamePrefix: prod-\n")
			applying(t, "../prod")
			return gate
		},
		"in a submodule": func(t *testing.T, top string) string {
			other := t.TempDir()
			t.Chdir(other)
			save(t, "pod.yaml", smallPod)
			save(t, "gate.yaml", gateOn("pod.yaml"))
			commit(t)
			t.Chdir(top)
			git(t, "submodule", "add", other, "lib")
			commit(t)
			save(t, "lib/pod.yaml", largePod)
			git(t, "-C", "lib", "commit", "--all", "--message=Grow")
			return "lib/gate.yaml"
		},
		"under the scenario's old name": func(t *testing.T, _ string) string {
			git(t, "mv", "ci", "checks")
			return "checks/gate.yaml"
		},
		"in a hook": func(t *testing.T, _ string) string {
			t.Setenv("GIT_DIR", ".git")
			t.Chdir("ci")
			return "gate.yaml"
		},
		"with the scenario on standard input": func(*testing.T, string) string { return "-" },
	} {
		t.Run(name, func(t *testing.T) {
			enterGate(t)
			top, _ := os.Getwd()
			path := change(t, top)
			_, err := os.Stat(filepath.Join(top, "app/pod.yaml"))
			if err == nil {
				save(t, filepath.Join(top, "app/pod.yaml"), largePod)
			}
			before := fingerprint(t)
			out, _ := mustExit(t, exitFails, gateOn("app/pod.yaml"), "compare --base main --trials 12 "+path)
			mustHold(t, out, "## ❌", "| 0/12 |", "| 12/12 |", "McNemar", "**0 in A, 12 in B** (new)", "lacks cpu")
			if fingerprint(t) != before {
				t.Error("the files or the repository have changed")
			}
		})
	}
}

func TestWhatKeepsTheBaseFromBeingReadIsNamed(t *testing.T) {
	for name, test := range map[string]struct {
		prepare    func(t *testing.T)
		args, want string
	}{
		"no git":  {func(t *testing.T) { t.Setenv("PATH", t.TempDir()) }, "--base main", "needs git, which is not on the PATH"},
		"a slip":  {nil, "--base mian", `has no revision "mian"; did you mean "main"?`},
		"a flag":  {nil, "--base=--output=x", "is not one revision"},
		"nothing": {nil, "--base=", "is not one revision"},
		"a range": {nil, "--base main..HEAD", "is not one revision"},
		"a file":  {nil, "--base main:app/pod.yaml", "has no revision"},
		"only on the remote": {func(t *testing.T) { git(t, "update-ref", "refs/remotes/origin/next", "HEAD") },
			"--base next", `"origin/next"`},
		"no repository": {func(t *testing.T) {
			here, _ := os.Getwd()
			t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(here))
			_ = os.RemoveAll(".git")
		}, "--base main", "needs a git repository"},
		"a partial clone": {func(t *testing.T) {
			git(t, "config", "uploadpack.allowFilter", "true")
			save(t, "app/pod.yaml", largePod)
			commit(t)
			origin, _ := os.Getwd()
			t.Chdir(t.TempDir())
			git(t, "clone", "--filter=blob:none", "file://"+origin, ".")
			// Before 2.45, not every git can be told to leave its remote alone.
			git(t, "remote", "set-url", "origin", t.TempDir())
		}, "--base HEAD~", "app/pod.yaml cannot be read at the revision"},
		"a shallow clone": {enterShallowClone, "--base origin/main", "shallow clone; run `git fetch --depth=1 origin main`"},
	} {
		t.Run(name, func(t *testing.T) {
			enterGate(t)
			if test.prepare != nil {
				test.prepare(t)
			}
			for _, command := range []string{"compare ci/gate.yaml ", "compare --or-alone ci/gate.yaml ", "lint app "} {
				_, errs := mustExit(t, exitBadInput, "", command+test.args)
				mustHold(t, errs, test.want)
			}
		})
	}
}

func TestAScenarioWithoutABaseIsJudgedAloneOnlyIfAskedTo(t *testing.T) {
	enterGate(t)
	replaceIn(t, "app/pod.yaml", "cpu: 1}", "cpu: 1")
	commit(t)
	save(t, "app/pod.yaml", smallPod)
	save(t, "ci/new.yaml", gateOn("../app/pod.yaml"))
	reasons := map[string]string{"ci/new.yaml": "ci/new.yaml is new", "ci/gate.yaml": "main is itself bad input: app/pod.yaml:"}
	for path, why := range reasons {
		save(t, "app/pod.yaml", smallPod)
		_, errs := mustExit(t, exitBadInput, "", "compare --base main "+path)
		mustHold(t, errs, why, "--or-alone")
		out, _ := mustExit(t, exitHolds, "", "compare --base main --or-alone "+path)
		mustHold(t, out, why, "Nothing was compared")
		save(t, "app/pod.yaml", largePod)
		mustExit(t, exitFails, "", "compare --base main --or-alone -o json "+path)
	}
	git(t, "rm", "ci/gate.yaml")
	_, errs := mustExit(t, exitBadInput, "", "compare --base main ci/gate.yaml")
	mustHold(t, errs, "main has this scenario, but the working tree does not")
}

func TestWhatQualifiesAComparisonStandsBesideItsVerdict(t *testing.T) {
	const gate, pod = "ci/gate.yaml", "app/pod.yaml"
	for name, test := range map[string]struct {
		file, before, after string
		exit                exitCode
		want                []string
	}{
		"a comment": {pod, "spec:", "# Why.\nspec:", exitHolds, []string{"✅", "**Unchanged:**", "| 0/100 |", "timing.imagePull | both"}},
		"a label":   {pod, "name: p", "name: p, labels: {a: b}", exitHolds, []string{"✅", "**No effect:**"}},
		"a field that is not modelled": {pod, "spec:\n", "spec:\n  resourceClaims: [{name: a, resourceClaimName: b}]\n", exitHolds,
			[]string{"⚠️", "Not modelled, so that no change of it shows", "resourceClaims | B |"}},
		"more time":         {gate, "10m", "20m", exitHolds, []string{"⚠️", "weakens the scenario's own", "within 10m, and is"}},
		"less time":         {gate, "10m", "9m", exitHolds, []string{"✅"}},
		"a lower bound":     {gate, ">= 1", ">= 0", exitHolds, []string{"weakens"}},
		"a flake limit":     {gate, "steps:", "maxFlakeRate: 50%\nsteps:", exitHolds, []string{"the flake limit was 0%, and is 50%"}},
		"no expectation":    {gate, "- expect:", "- require:", exitHolds, []string{"weakens", "is gone", "a new require"}},
		"another condition": {gate, "running >= 1", "running == 1", exitHolds, []string{"may weaken it"}},
		"a renamed figure": {gate, "- expect: {name: start", "- wait: 0s\n- expect: {name: up", exitHolds,
			[]string{"step up time | not worse"}},
		"all skipped": {gate, "- expect:", "- require: pods.running == 7\n- expect:", exitBroken, []string{"no trial was judged"}},
	} {
		t.Run(name, func(t *testing.T) {
			enterGate(t)
			replaceIn(t, test.file, test.before, test.after)
			out, _ := mustExit(t, test.exit, "", "compare --base main "+gate)
			mustHold(t, out, test.want...)
			mustExit(t, test.exit, "", "compare --base main --trials 2 -o json -o html=page.html "+gate)
		})
	}
}

func TestFilesThatGitDoesNotKeepAreNamed(t *testing.T) {
	enterGate(t)
	outside := filepath.Join(t.TempDir(), "pod.yaml")
	save(t, outside, strings.Replace(smallPod, "name: p", "name: q", 1))
	save(t, ".gitignore", "rendered*\n")
	save(t, "app/rendered.yaml", strings.Replace(smallPod, "name: p", "name: r, lables: {}", 1))
	save(t, "ci/gate.yaml", gateOn(outside))
	commit(t)
	out, _ := mustExit(t, exitHolds, "", "compare --base main -o text ci/gate.yaml")
	mustHold(t, out, outside+", which lies outside the repository")
	out, _ = mustExit(t, exitFails, "", "lint --base main app")
	mustHold(t, out, "1 new error", "app/rendered.yaml, which is ignored by git")
	out, _ = mustExit(t, exitFails, contentOf(t, "app/rendered.yaml"), "lint --base main -")
	mustHold(t, out, "1 new error", "(standard input), which is no file")
}

func TestBothSidesTakeTheFlags(t *testing.T) {
	enterGate(t)
	out, _ := mustExit(t, exitHolds, "", "compare --base main ci/gate.yaml --set requests.cpu=9 --trials 3 --seed 7 -o json")
	c := decoded[metrics.Comparison](t, out)
	if len(c.Base.Causes) != 1 || c.Base.Causes[0].A != 3 || c.Base.Causes[0].B != 3 {
		t.Fatalf("want one cause, three times on each side:\n%s", out)
	}
	mustHold(t, c.Base.Causes[0].Replay, "--set requests.cpu=9 --seed 7 --trials 1")
	replaceIn(t, "ci/gate.yaml", "steps:\n", "steps:\n- wait: 1s\n")
	out, _ = mustExit(t, exitHolds, "", "compare --base main ci/gate.yaml --set requests.cpu=9 --trials 3")
	mustHold(t, out, "**3 in A, 3 in B**", "By itself B fails, as A does")
	save(t, "app/pod.yaml", largePod)
	mustExit(t, exitFails, "", "compare --base main ci/gate.yaml --trials 1")
	for _, line := range []string{"1/5 2/5 --trials 3", "--base main a b", "--base main ci/gate.yaml --cause x", "1/5"} {
		mustExit(t, exitBadInput, "", "compare "+line)
	}
	mustExit(t, exitBadInput, "", "compare --base main ci/gate.yaml -o json=app/pod.yaml")
}

func TestABaseThatHasMovedOnIsSaidToHave(t *testing.T) {
	enterGate(t)
	git(t, "branch", "change")
	save(t, "app/pod.yaml", largePod)
	commit(t)
	git(t, "checkout", "change")
	out, _ := mustExit(t, exitHolds, "", "compare --base main ci/gate.yaml --trials 10 -o text")
	mustHold(t, out, "BETTER", "git merge-base main HEAD", "10 in A, 0 in B (gone)")
}

// lateContext ends once it has been asked often enough whether it has.
type lateContext struct {
	context.Context
	asked  chan struct{}
	cancel context.CancelFunc
}

func (c lateContext) Err() error {
	select {
	case c.asked <- struct{}{}:
	default:
		c.cancel()
	}
	return c.Context.Err()
}

func TestAnInterruptedComparisonIsNoVerdict(t *testing.T) {
	enterGate(t)
	for questions := range 8 {
		ctx, cancel := context.WithCancel(t.Context())
		var out strings.Builder
		args := strings.Fields("compare --base main --or-alone ci/gate.yaml")
		exit := execute(lateContext{ctx, make(chan struct{}, questions), cancel}, args, nil, &out, &out)
		if exit != exitBroken || !strings.Contains(out.String(), "interrupted") {
			t.Errorf("after %d: got %v\n%s", questions, exit, &out)
		}
	}
}

func TestAComparisonFitsAComment(t *testing.T) {
	enterGate(t)
	var steps strings.Builder
	for i := range 150 {
		fmt.Fprintf(&steps, "- expect: {name: '%s%d', that: \"pods.running >= 1 || '%[1]s' == ''\", within: 1m}\n",
			strings.Repeat("<", 900), i)
	}
	save(t, "ci/gate.yaml", gateOn("../app/pod.yaml")+steps.String())
	commit(t)
	replaceIn(t, "ci/gate.yaml", "within: 1m", "within: 2m")
	out, _ := mustExit(t, exitHolds, "", "compare --base main ci/gate.yaml --trials 2")
	mustHold(t, out, "more edits, which -o json lists", "more figures")
	if len(out) > 65536 {
		t.Errorf("the comment has %d bytes", len(out))
	}
}

func TestSecretsOfTheBaseStayHidden(t *testing.T) {
	const password = "hunter2-only-in-main"
	enterGate(t)
	replaceIn(t, "app/pod.yaml", "image: busybox", "image: busybox, env: [{name: DB_PASSWORD, value: "+password+"}]")
	replaceIn(t, "ci/gate.yaml", "pods.running >= 1", `"pods.running >= 1 && '`+password+`' != ''"`)
	commit(t)
	git(t, "checkout", "HEAD~", "--", ".")
	out, errs := mustExit(t, exitHolds, "", "compare --base main ci/gate.yaml --trials 2 -o json")
	mustHold(t, out, "the expectation was")
	if strings.Contains(out+errs, password) {
		t.Errorf("the password shows:\n%s%s", out, errs)
	}
}

func TestLintReportsOnlyWhatIsNew(t *testing.T) {
	const container = "  - {name: %s, image: busybox, resources: {limits: {memory: 512m}}}\n"
	faulty := smallPod + fmt.Sprintf(container, "d")
	for name, test := range map[string]struct {
		change func(t *testing.T)
		exit   exitCode
		want   string
	}{
		"nothing": {func(*testing.T) {}, exitHolds, "0 new errors and 0 new warnings since main; left out are 1 old error and"},
		"moved lines": {func(t *testing.T) {
			replaceIn(t, "app/pod.yaml", "  containers:\n", "  # Why.\n  containers:\n  - {name: b, image: busybox}\n")
		}, exitHolds, "1 old error"},
		"a renamed file": {func(t *testing.T) { _ = os.Rename("app/pod.yaml", "app/other.yaml") }, exitHolds, "1 old error"},
		"a second like one": {
			func(t *testing.T) { save(t, "app/pod.yaml", faulty+fmt.Sprintf(container, "e")) }, exitFails, "app/pod.yaml:8 (tiny-memory)",
		},
		"the same in a new file": {
			func(t *testing.T) { save(t, "app/a.yaml", strings.Replace(faulty, "name: p", "name: q", 1)) }, exitFails, "app/a.yaml:7",
		},
		"a base that is bad input": {func(t *testing.T) {
			save(t, "app/pod.yaml", "{")
			commit(t)
			save(t, "app/pod.yaml", faulty)
		}, exitFails, "all count as new, since main is itself bad input"},
	} {
		t.Run(name, func(t *testing.T) {
			enterGate(t)
			save(t, "app/pod.yaml", faulty)
			commit(t)
			test.change(t)
			out, _ := mustExit(t, test.exit, "", "lint --base main app")
			mustHold(t, out, test.want)
			if strings.Count(out, "(tiny-memory)") != int(test.exit) {
				t.Errorf("want %d findings:\n%s", test.exit, out)
			}
		})
	}
}
