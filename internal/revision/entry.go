package revision

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/raysim/raysim/internal/input"
)

// entry is a file, a link or a folder of a commit. It is its own fs.FileInfo.
type entry struct {
	repo *repository
	// path is from the top of repo, which for the folder of a submodule is the submodule itself.
	name, path, object string
	mode               fs.FileMode
	// children is set for a folder.
	children func() (map[string]*entry, error)
}

func (e *entry) Name() string      { return e.name }
func (e *entry) Mode() fs.FileMode { return e.mode }
func (e *entry) IsDir() bool       { return e.mode.IsDir() }
func (*entry) Size() int64         { return 0 }
func (*entry) ModTime() time.Time  { return time.Time{} }
func (*entry) Sys() any            { return nil }

func newFolder(repo *repository, path, object string) *entry {
	e := &entry{repo: repo, path: path, object: object, mode: fs.ModeDir}
	e.children = sync.OnceValues(e.list)
	return e
}

func newSubmodule(repo *repository, commit string) *entry {
	e := newFolder(repo, "", commit)
	e.children = sync.OnceValues(func() (map[string]*entry, error) {
		_, err := os.Lstat(filepath.Join(repo.dir, ".git"))
		if err != nil {
			// One that was never checked out is empty on both sides.
			files, err := os.ReadDir(repo.dir)
			if err == nil && len(files) == 0 {
				return nil, nil
			}
			return nil, fmt.Errorf("the submodule %s is no longer checked out", repo.dir)
		}
		_, err = repo.commit(commit)
		if err != nil {
			return nil, repo.fail(input.Errorf("--base: the submodule %s lacks the commit %s", repo.dir, commit).
				WithMend("run `git fetch origin %s` in it", commit))
		}
		return e.list()
	})
	return e
}

func (e *entry) list() (map[string]*entry, error) {
	rows, err := e.repo.list("ls-tree", "-z", e.object)
	if err != nil {
		return nil, e.unreadable(err)
	}
	children := map[string]*entry{}
	for _, row := range rows {
		head, name, _ := strings.Cut(row, "\t")
		fields := strings.Fields(head)
		child := &entry{repo: e.repo, path: path.Join(e.path, name), object: fields[2]}
		switch fields[0] {
		case "040000":
			child = newFolder(e.repo, child.path, child.object)
		case "160000":
			child = newSubmodule(e.repo.below(child.path), child.object)
		case "120000":
			child.mode = fs.ModeSymlink
		}
		child.name, children[name] = name, child
	}
	return children, nil
}

// content is a link's target, or a file as a checkout would write it.
func (e *entry) content() ([]byte, error) {
	args := []string{"cat-file", "--filters", "--path=" + e.path, e.object}
	if e.mode == fs.ModeSymlink {
		args = []string{"cat-file", "blob", e.object}
	}
	content, err := e.repo.run(args...)
	if err != nil {
		return nil, e.unreadable(err)
	}
	return content, nil
}

func (e *entry) unreadable(err error) error {
	if _, refused := errors.AsType[refusal](err); refused {
		err = input.Errorf("--base: %s cannot be read at the revision (%v)", filepath.Join(e.repo.dir, e.path), err).
			WithMend("in a partial clone, `git diff --stat REVISION` fetches what is missing")
	}
	return e.repo.fail(err)
}

// ignores reports whether git ignores a path below a folder. The commit cannot tell what was there, so what is there now stands in.
func (e *entry) ignores(below string) (bool, error) {
	full := path.Join(e.path, below)
	_, err := os.Lstat(filepath.Join(e.repo.dir, full))
	if err != nil {
		return false, nil //nolint:nilerr // What is not there is not ignored.
	}
	ignored, err := e.repo.ignored()
	return slices.ContainsFunc(ignored, func(item string) bool {
		return item == full || strings.HasSuffix(item, "/") && strings.HasPrefix(full+"/", item)
	}), err
}
