package lab

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"
)

func shell(t *testing.T, script string, ready ...string) (*sandbox, *Process) {
	t.Helper()
	box, err := newSandbox()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(box.remove)
	process, err := box.spawn(Command{Name: "script", Path: "/bin/sh", Args: []string{"-c", script}, Ready: ready})
	if err != nil {
		t.Fatal(err)
	}
	return box, process
}

func TestProcessDiesWithItsSandbox(t *testing.T) {
	box, process := shell(t, `trap '' TERM; echo at work; sleep 600`, "at work")
	if err := process.AwaitReady(t.Context()); err != nil {
		t.Fatal(err)
	}
	box.remove()
	select {
	case <-process.Exited():
	case <-time.After(time.Minute):
		t.Fatal("the process outlived its sandbox")
	}
	if _, err := os.Stat(box.dir); err == nil {
		t.Errorf("%s is still there", box.dir)
	}
}

func TestFailedStartQuotesTheLog(t *testing.T) {
	_, process := shell(t, `echo no such flag; exit 1`, "at work")
	if err := process.AwaitReady(t.Context()); err == nil || !strings.Contains(err.Error(), "no such flag") {
		t.Errorf("got %v, want the program's last words", err)
	}
}

func TestProcessInheritsNoSettings(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "http://127.0.0.1:1")
	_, process := shell(t, `echo "proxy=[$HTTPS_PROXY]"`, `proxy=\[\]`)
	<-process.Exited()
	if err := process.AwaitReady(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestMissingProgramSaysHowToGetIt(t *testing.T) {
	t.Setenv("RAYSIM_LAB", t.TempDir())
	if _, err := Start(context.Background(), Options{}); err == nil || !strings.Contains(err.Error(), "make lab") {
		t.Errorf("got %v, want a pointer to make lab", err)
	}
}

func TestInstallerPinsTheSameVersions(t *testing.T) {
	for file, want := range map[string]string{
		"tools/install.sh":          "KUBERNETES=" + Kubernetes.Version,
		"tools/kuberay/go.mod":      "/ray-operator v" + KubeRay.Version,
		"tools/kueue/go.mod":        "/kueue v" + Kueue.Version,
		"tools/coscheduling/go.mod": "/scheduler-plugins v" + Coscheduling.Version,
	} {
		if content, err := os.ReadFile(file); err != nil || !strings.Contains(string(content), want) {
			t.Errorf("%s lacks %q (%v)", file, want, err)
		}
	}
}
