package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"
)

// row is one line of a table.
type row struct {
	work    string
	measure func(*meter) (first, second, result string)
}

// meter runs a row's processes, and keeps the first error.
type meter struct {
	// scratch is a folder that lasts as long as the whole run.
	scratch string
	err     error
}

// timing is what a process took. For a job, reading the scenario is not in the times.
type timing struct {
	// CPU and Wall are those of all trials. In the lab Wall runs from the first step to the verdict, and Startup comes before it.
	CPU, Wall, Startup time.Duration
	// Scheduler is the CPU time of the lab's kube-scheduler within Wall, where the system tells it.
	Scheduler time.Duration
	// RPS is that of the scenario's load, if it has one.
	RPS     float64
	PeakMiB float64
}

func (m *meter) note(err error) { m.err = cmp.Or(m.err, err) }

// quickest measures a few times, since other work on the machine only ever adds time.
func (m *meter) quickest(measure func() timing) (best timing) {
	began := time.Now()
	for round := 0; m.err == nil && round < 5 && (round < 2 && best.Wall < 20*time.Second || time.Since(began) < 3*time.Second); round++ {
		t := measure()
		if round == 0 || t.Wall < best.Wall {
			best = t
		}
	}
	return best
}

// time runs a job in a process of its own, so that its memory is its own.
func (m *meter) time(j job) timing {
	self, err := os.Executable()
	m.note(err)
	text, _ := json.Marshal(j) // A job always encodes.
	once := func() (t timing) {
		out, whole := m.process(max(j.Cores, 1), 0, self, "-job", string(text))
		m.note(json.Unmarshal(out, &t))
		t.PeakMiB = whole.PeakMiB
		return t
	}
	if j.Lab {
		return once()
	}
	return m.quickest(once)
}

// command times the whole of a program on one core. It has to end with that exit code.
func (m *meter) command(exit int, program string, args ...string) timing {
	return m.quickest(func() timing {
		_, t := m.process(1, exit, program, args...)
		return t
	})
}

func (m *meter) process(cores, exit int, program string, args ...string) ([]byte, timing) {
	child := exec.Command(program, args...)
	child.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cores))
	// On Linux a child's peak memory starts from its parent's, which this resets.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	began := time.Now()
	out, err := child.Output()
	if child.ProcessState.ExitCode() != exit {
		m.note(fmt.Errorf("%s did not exit with %d: %w", child, exit, withStderr(err)))
		return nil, timing{}
	}
	state := child.ProcessState
	t := timing{CPU: state.UserTime() + state.SystemTime(), Wall: time.Since(began)}
	t.PeakMiB = float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		t.PeakMiB /= 1024
	}
	return out, t
}

func withStderr(err error) error {
	if exit, ok := err.(*exec.ExitError); ok { //nolint:errorlint // Output does not wrap it.
		return fmt.Errorf("%w: %s", err, exit.Stderr)
	}
	return err
}

// raysim builds the command, and returns its path.
func (m *meter) raysim() string {
	path := filepath.Join(m.scratch, "raysim")
	_, err := exec.Command("go", "build", "-o", path, "github.com/raysim/raysim/cmd/raysim").Output()
	m.note(withStderr(err))
	return path
}

// folder writes files into a new folder, and returns that.
func (m *meter) folder(files fs.FS) string {
	dir, err := os.MkdirTemp(m.scratch, "")
	m.note(err)
	if err == nil {
		m.note(os.CopyFS(dir, files))
	}
	return dir
}

// ownCPU is the time that this process has used so far.
func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on bad arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
