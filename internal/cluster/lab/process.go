package lab

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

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
