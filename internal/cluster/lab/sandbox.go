package lab

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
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
