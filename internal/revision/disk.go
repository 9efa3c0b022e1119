package revision

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// place is where a path leads.
type place struct {
	// path is without links, and relative where filepath.EvalSymlinks would leave it so.
	path, absolute string
	// entry is nil for what has to be read from the machine.
	entry *entry
}

// find follows a path name by name, as links may lead into the repository and out of it, and may have led elsewhere then.
func (r *Revision) find(path string) (place, error) {
	const mostLinks = 255
	// The link to a shell's pipe leads to no path.
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return place{path: path, absolute: r.workDir.Abs(path)}, nil
	}
	reached, rest := ".", path
	for links := 0; rest != ""; {
		if filepath.IsAbs(rest) {
			reached, rest = "/", strings.TrimLeft(rest, "/")
		}
		name, after, _ := strings.Cut(rest, "/")
		next := filepath.Join(reached, name)
		rest = strings.TrimLeft(after, "/")
		// The working directory may be new, and yet lead to what is not.
		if name == "." || name == ".." {
			reached = next
			continue
		}
		target, err := r.readLink(r.workDir.Abs(next))
		switch {
		case err != nil:
			return place{}, err
		case target == "":
			reached = next
		case links == mostLinks:
			return place{}, syscall.ELOOP
		default:
			rest, links = target+"/"+rest, links+1
		}
	}
	found := place{path: reached, absolute: r.workDir.Abs(reached)}
	found.entry, err = r.lookUp(found.absolute)
	return found, err
}

// readLink returns "" for what is no link.
func (r *Revision) readLink(absolute string) (string, error) {
	e, err := r.lookUp(absolute)
	switch {
	case err != nil || e != nil && e.mode != fs.ModeSymlink:
		return "", err
	case e != nil:
		target, err := e.content()
		return string(target), err
	}
	target, err := os.Readlink(absolute)
	if errors.Is(err, syscall.EINVAL) {
		return "", nil
	}
	return target, err
}

// lookUp takes a path without links. It returns nil for one that lies outside the repository, or that git ignores.
func (r *Revision) lookUp(absolute string) (*entry, error) {
	path := r.within(absolute)
	switch path {
	case "":
		return nil, nil
	case ".":
		return r.root, nil
	}
	e, names := r.root, strings.Split(path, "/")
	for i, name := range names {
		if !e.IsDir() {
			return nil, fs.ErrNotExist
		}
		children, err := e.children()
		if err != nil {
			return nil, err
		}
		if children[name] == nil {
			return nil, missing(e, names[i:])
		}
		e = children[name]
	}
	return e, nil
}

// missing is the error for a path that a folder lacks, or nil if git ignores it.
func missing(folder *entry, names []string) error {
	ignored, err := folder.ignores(strings.Join(names, "/"))
	if err != nil || ignored {
		return err
	}
	return syscall.ENOENT
}

// disk is a revision as an input.Disk.
type disk struct{ *Revision }

func (d disk) EvalSymlinks(path string) (string, error) {
	found, err := d.find(path)
	return found.path, err
}

func (d disk) Stat(path string) (fs.FileInfo, error) {
	found, err := d.find(path)
	switch {
	case err != nil:
		return nil, err
	case found.entry == nil:
		return os.Stat(found.path)
	}
	return found.entry, nil
}

func (d disk) Open(path string) (io.ReadCloser, error) {
	found, err := d.find(path)
	switch {
	case err != nil:
		return nil, err
	case found.entry == nil:
		return os.Open(found.path)
	case found.entry.IsDir():
		_, err := found.entry.children()
		if err != nil {
			return nil, err
		}
		return nil, syscall.EISDIR
	}
	content, err := found.entry.content()
	return io.NopCloser(bytes.NewReader(content)), err
}

func (d disk) ReadDir(path string) ([]fs.DirEntry, error) {
	found, err := d.find(path)
	switch {
	case err != nil:
		return nil, err
	case found.entry == nil:
		return os.ReadDir(found.path)
	case !found.entry.IsDir():
		return nil, syscall.ENOTDIR
	}
	children, err := found.entry.children()
	if err != nil {
		return nil, err
	}
	var entries []fs.DirEntry
	for _, child := range children {
		entries = append(entries, fs.FileInfoToDirEntry(child))
	}
	now, _ := os.ReadDir(found.absolute) // The folder may be gone.
	for _, file := range now {
		if children[file.Name()] != nil {
			continue
		}
		ignored, err := found.entry.ignores(file.Name())
		if err != nil {
			return nil, err
		}
		if ignored {
			entries = append(entries, file)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}
