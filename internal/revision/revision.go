// Package revision reads users' files as a git revision has them. It changes nothing in the repository.
package revision

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"github.com/raysim/raysim/internal/input"
)

// Revision is the machine's files, with those of one repository as they are in one commit.
type Revision struct {
	// Name is as the user wrote it.
	Name, Commit string

	workDir input.WorkDir
	root    *entry
	renames func() ([]string, error)

	mu sync.Mutex
	// unversioned holds why, for each file that was read and that no revision can have.
	unversioned map[string]string
}

// Open finds a revision in the repository that path belongs to.
func Open(ctx context.Context, name, path string) (*Revision, error) {
	if name == "" || name[0] == '-' || name[0] == '^' || strings.Contains(name, "..") && !strings.HasPrefix(name, ":/") {
		return nil, input.Errorf("--base: %q is not one revision", name).WithMend("name a branch, a tag or a commit, as in --base main")
	}
	workDir, err := input.FindWorkDir()
	if err != nil {
		return nil, err
	}
	r := &Revision{Name: name, workDir: workDir, unversioned: map[string]string{}}
	top, err := topOf(ctx, path)
	if err != nil {
		return nil, err
	}
	repo := newRepository(ctx, top)
	r.Commit, err = repo.commit(name)
	if _, refused := errors.AsType[refusal](err); refused {
		return nil, unknown(repo, name)
	}
	if err != nil {
		return nil, err
	}
	r.root = newFolder(repo, "", r.Commit)
	r.renames = sync.OnceValues(func() ([]string, error) {
		return repo.list("diff-index", "-z", "--find-renames", "--diff-filter=R", "--name-status", r.Commit, "--")
	})
	return r, nil
}

// topOf finds the repository of a path. For one in none, or in a submodule below the working directory's, it is the latter.
func topOf(ctx context.Context, path string) (string, error) {
	dir := path
	if !(input.Source{}).IsFolder(path) {
		dir = filepath.Dir(path)
	}
	there := newRepository(ctx, dir)
	own, errOwn := there.line("rev-parse", "--show-toplevel")
	here, err := newRepository(ctx, ".").line("rev-parse", "--show-toplevel")
	if errors.Is(err, exec.ErrNotFound) {
		return "", input.Errorf("--base needs git, which is not on the PATH").WithMend("install it, or compare two saved results")
	}
	_, refused := errors.AsType[refusal](errOwn)
	switch {
	case errOwn != nil && err == nil:
		return here, nil
	case refused:
		return "", input.Errorf("--base needs a git repository, and finds none around %s (%v)", input.Name(path), errOwn).
			WithMend("run it in a clone")
	case errOwn != nil:
		return "", errOwn
	}
	if err == nil && strings.HasPrefix(own, here+"/") {
		above, _ := there.line("rev-parse", "--show-superproject-working-tree")
		if above != "" {
			return here, nil
		}
	}
	return own, nil
}

func unknown(repo *repository, name string) error {
	problem := input.Errorf("--base: the git repository at %s has no revision %q", repo.dir, name)
	refs, _ := repo.line("for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes", "refs/tags")
	known := strings.Fields(refs)
	if i := slices.IndexFunc(known, func(ref string) bool { return strings.HasSuffix(ref, "/"+name) }); i >= 0 {
		return problem.WithMend("did you mean %q?", known[i])
	}
	if !repo.isShallow() {
		return problem.WithMend("fetch it, or check its name").WithChoices(name, known)
	}
	problem.Cause += ", as it is a shallow clone"
	const inActions = "or give actions/checkout `fetch-depth: 0`"
	if strings.ContainsAny(name, "~^") {
		return problem.WithMend("run `git fetch --unshallow`, %s", inActions)
	}
	return problem.WithMend("run `git fetch --depth=1 origin %s` and use --base FETCH_HEAD, %s",
		shellescape.Quote(strings.TrimPrefix(name, "origin/")), inActions)
}

// Source returns a source whose paths lead into the revision. What no revision can have, it reads as it is now.
func (r *Revision) Source(now input.Source) input.Source {
	then := now
	// A note would be taken to be about the working tree.
	then.Disk, then.Note = disk{r}, nil
	then.Guard = func(path string) error {
		why := r.whyUnversioned(path)
		if why != "" {
			r.mu.Lock()
			r.unversioned[input.Name(path)] = why
			r.mu.Unlock()
		}
		if now.Guard == nil {
			return nil
		}
		return now.Guard(path)
	}
	return then
}

func (r *Revision) whyUnversioned(path string) string {
	if path == input.Stdin {
		return "is no file"
	}
	found, err := r.find(path)
	switch {
	case err != nil || found.entry != nil:
		return ""
	case r.within(found.absolute) == "":
		return "lies outside the repository"
	}
	return "is ignored by git"
}

// Err is git's failure to give a part of the revision. To a reader that looks like bad input, or like no file at all.
func (r *Revision) Err() error {
	if r.root.repo.ctx.Err() != nil {
		return errors.New("interrupted while the base was read")
	}
	if fault := r.root.repo.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

// Unversioned gives the files that were read as they are now, by their names in messages, and why.
func (r *Revision) Unversioned() map[string]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.unversioned)
}

// PathOf returns the path that a file or folder of the working tree has in the revision, or "" if it is new.
// Git sees a rename once that is staged or committed.
func (r *Revision) PathOf(path string) (string, error) {
	_, err := r.find(path)
	if path == "" || path == input.Stdin || !errors.Is(err, os.ErrNotExist) {
		return path, nil
	}
	renames, err := r.renames()
	if err != nil {
		return "", fmt.Errorf("%s is not in %s, and no rename can be looked for: %w", path, r.Name, err)
	}
	now := r.within(input.Source{}.Resolve(r.workDir.Abs(path)))
	for rename := range slices.Chunk(renames, 3) {
		below, moved := strings.CutPrefix(rename[2], now)
		old, alike := strings.CutSuffix(rename[1], below)
		if moved && alike && (below == "" || below[0] == '/') {
			return filepath.Rel(string(r.workDir), filepath.Join(r.root.repo.dir, old))
		}
	}
	return "", nil
}

// Ahead reports whether the revision is known to have commits that HEAD lacks.
func (r *Revision) Ahead() bool {
	missing, _ := r.root.repo.line("rev-list", "--max-count=1", r.Commit, "^HEAD", "--")
	return missing != "" && !r.root.repo.isShallow()
}

// within returns an absolute path from the top of the repository, or "" if it lies outside.
func (r *Revision) within(absolute string) string {
	path, err := filepath.Rel(r.root.repo.dir, absolute)
	if err != nil || !filepath.IsLocal(path) {
		return ""
	}
	return filepath.ToSlash(path)
}
