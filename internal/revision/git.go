package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// repository runs git's plumbing in one folder. No command here writes to it.
type repository struct {
	ctx context.Context
	dir string
	// ignored lists the paths that git ignores. A folder ends in a slash, and stands for all below it.
	ignored func() ([]string, error)
	// fault is the first failure to read the revision, here or in a submodule.
	fault *atomic.Pointer[error]
}

func newRepository(ctx context.Context, dir string) *repository {
	r := &repository{ctx: ctx, dir: dir, fault: &atomic.Pointer[error]{}}
	r.ignored = sync.OnceValues(func() ([]string, error) {
		return r.list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	})
	return r
}

func (r *repository) below(path string) *repository {
	submodule := newRepository(r.ctx, filepath.Join(r.dir, path))
	submodule.fault = r.fault
	return submodule
}

func (r *repository) fail(err error) error {
	r.fault.CompareAndSwap(nil, &err)
	return err
}

// refusal is what git said when it failed.
type refusal string

func (r refusal) Error() string { return "git says: " + string(r) }

func (r *repository) run(args ...string) ([]byte, error) {
	git := exec.CommandContext(r.ctx, "git", append([]string{"-C", r.dir}, args...)...)
	// A hook is given these, and they would hold in any folder and any submodule.
	git.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	git.Env = append(git.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0")
	out, err := git.Output()
	if r.ctx.Err() != nil {
		return nil, fmt.Errorf("interrupted while git ran: %w", r.ctx.Err())
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, refusal(strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	return out, err
}

func (r *repository) line(args ...string) (string, error) {
	out, err := r.run(args...)
	return string(bytes.TrimSuffix(out, []byte("\n"))), err
}

// list is for a command with -z.
func (r *repository) list(args ...string) ([]string, error) {
	out, err := r.run(args...)
	return strings.FieldsFunc(string(out), func(letter rune) bool { return letter == 0 }), err
}

func (r *repository) commit(name string) (string, error) {
	// A suffix would become part of a name such as :/text.
	object, err := r.line("rev-parse", "--verify", "--quiet", name)
	if err != nil {
		return "", err
	}
	return r.line("rev-parse", "--verify", "--quiet", object+"^{commit}")
}

func (r *repository) isShallow() bool {
	answer, _ := r.line("rev-parse", "--is-shallow-repository")
	return answer == "true"
}
