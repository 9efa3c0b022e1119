package lab

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

// tether runs a program so that its process group dies with raysim, however raysim dies. A subshell reads a
// FIFO that only raysim holds open for writing, and so sees its end when the kernel closes raysim's files.
// The FIFO is opened for writing too, for a moment, so that the open cannot block if raysim is gone already.
const tether = `#!/bin/sh
exec 3<>"${0%/*}/lifeline" 4<"${0%/*}/lifeline" 3>&-
(trap '' TERM INT HUP; read -r _ <&4; kill -s KILL -- "-$$") >/dev/null 2>&1 &
exec "$@" 4<&-
`

// envtestProgram is a tether for envtest, which takes a bare path. It asks for --help outside a group of its own.
const envtestProgram = `#!/bin/sh
program="${0%/*}/bin/${0##*/}"
[ "$1" = --help ] && exec "$program" --help
cd "${0%/*}" && exec env -i PATH="$PATH" "${0%/*}/tether" "$program" "$@"
`

// janitor removes the lab's folder once its standard input ends. The second try is for a program's last write.
const janitor = `trap '' TERM INT HUP; read -r _; rm -rf "$1" || { sleep 1; rm -rf "$1"; }`

// sandbox is a temporary folder and the processes that work in it, none of which outlives raysim.
type sandbox struct {
	dir         string
	lifeline    *os.File
	janitor     *exec.Cmd
	callJanitor func() error
}

func newSandbox() (_ *sandbox, err error) {
	s := &sandbox{}
	s.dir, err = os.MkdirTemp("", "raysim-lab-")
	if err != nil {
		return nil, err
	}
	s.janitor = exec.Command("/bin/sh", "-c", janitor, "raysim-lab-janitor", s.dir)
	s.janitor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stdin, err := s.janitor.StdinPipe()
	if err == nil {
		err = s.janitor.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("%w; remove %s", err, s.dir)
	}
	s.callJanitor = stdin.Close
	if err := s.furnish(); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *sandbox) furnish() (err error) {
	for name, script := range map[string]string{"tether": tether, "etcd": envtestProgram, "kube-apiserver": envtestProgram} {
		if err := os.WriteFile(s.path(name), []byte(script), 0o700); err != nil {
			return err
		}
	}
	if err := syscall.Mkfifo(s.path("lifeline"), 0o600); err != nil {
		return err
	}
	s.lifeline, err = os.OpenFile(s.path("lifeline"), os.O_RDWR, 0)
	return err
}

func (s *sandbox) path(name string) string { return filepath.Join(s.dir, name) }

// cut kills every process of the sandbox, also those that start later.
func (s *sandbox) cut() { _ = s.lifeline.Close() }

func (s *sandbox) remove() {
	s.cut()
	_ = s.callJanitor()
	_ = s.janitor.Wait()
}

// Command is a program to run in the lab.
type Command struct {
	// Name is for messages and the log file.
	Name string
	Path string
	Args []string
	// Env is all that the program gets besides PATH, and HOME and TMPDIR in the lab's folder.
	Env []string
	// Ready are regular expressions that its output matches once it is at work.
	Ready []string
}

// Process is a running Command. It leads a process group, which ends with it and with raysim.
type Process struct {
	command Command
	log     string
	pid     int
	exited  chan struct{}
	err     error
}

func (s *sandbox) spawn(c Command) (*Process, error) {
	log, err := os.Create(s.path(c.Name + ".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.Command("/bin/sh", append([]string{s.path("tether"), c.Path}, c.Args...)...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir, "TMPDIR=" + s.dir}, c.Env...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &Process{command: c, log: log.Name(), pid: cmd.Process.Pid, exited: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		// The tether's subshell is still in the group, so its id cannot have gone to anybody else.
		_ = syscall.Kill(-p.pid, syscall.SIGKILL)
		close(p.exited)
	}()
	return p, nil
}

// Exited is closed once the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Err is nil unless the process has ended badly.
func (p *Process) Err() error {
	select {
	case <-p.exited:
		if p.err != nil {
			return fmt.Errorf("%s ended: %w%s", p.command.Name, p.err, lastWords(p.log))
		}
	default:
	}
	return nil
}

func (p *Process) cpu() (time.Duration, error) {
	proc, err := procfs.NewProc(p.pid)
	if err != nil {
		return 0, err
	}
	stat, err := proc.Stat()
	return time.Duration(stat.CPUTime() * float64(time.Second)), err
}

// Stop sends SIGTERM, and after grace SIGKILL, and returns when the process has ended.
func (p *Process) Stop(grace time.Duration) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		select {
		case <-p.exited:
			return
		default:
			_ = syscall.Kill(p.pid, signal)
		}
		select {
		case <-p.exited:
		case <-time.After(grace):
		}
	}
	<-p.exited
}

// AwaitReady returns once the output has matched all of the command's Ready.
func (p *Process) AwaitReady(ctx context.Context) error {
	missing := slices.Clone(p.command.Ready)
	for {
		output, err := os.ReadFile(p.log)
		if err != nil {
			return err
		}
		missing = slices.DeleteFunc(missing, func(pattern string) bool { return regexp.MustCompile(pattern).Match(output) })
		if len(missing) == 0 {
			return nil
		}
		select {
		case <-p.exited:
			return fmt.Errorf("%s ended as it started%s", p.command.Name, lastWords(p.log))
		case <-ctx.Done():
			return fmt.Errorf("%s did not get ready: %w%s", p.command.Name, context.Cause(ctx), lastWords(p.log))
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// lastWords is the end of a log, to append to an error, since the log goes when the lab does.
func lastWords(log string) string {
	const lines, width = 5, 400
	output, _ := os.ReadFile(log)
	all := bytes.Split(bytes.TrimSpace(output), []byte("\n"))
	var text strings.Builder
	for _, line := range all[max(0, len(all)-lines):] {
		fmt.Fprintf(&text, "\n  %.*s", width, line)
	}
	return text.String()
}
