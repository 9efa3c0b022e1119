package input

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Folder is what lies below a folder, in order.
type Folder struct {
	Path string
	// Files have one of the extensions that were asked for, and Others are the rest.
	Files, Others []string
}

// List returns nil if path is no folder.
func (s Source) List(path string, extensions ...string) *Folder {
	if !s.IsFolder(path) {
		return nil
	}
	folder := &Folder{Path: path}
	s.walk(folder, path, extensions)
	return folder
}

// IsFolder reports whether path is a folder, or a link to one.
func (s Source) IsFolder(path string) bool {
	info, err := s.disk().Stat(path)
	return path != Stdin && err == nil && info.IsDir()
}

// Exists reports whether there is anything at path.
func (s Source) Exists(path string) bool {
	_, err := s.disk().Stat(path)
	return err == nil
}

// Resolve returns a path without links, or as it is if nothing is there.
func (s Source) Resolve(path string) string {
	resolved, err := s.disk().EvalSymlinks(path)
	if err != nil {
		return filepath.Clean(path)
	}
	return resolved
}

// Identity is equal for the paths that lead to one file, as by a link or by way of another folder.
func (s Source) Identity(path string) string {
	absolute, err := filepath.Abs(path)
	if s.FS != nil || path == Stdin || err != nil {
		return filepath.Clean(path)
	}
	return s.Resolve(absolute)
}

func (s Source) walk(folder *Folder, dir string, extensions []string) {
	entries, err := s.disk().ReadDir(dir)
	if err != nil {
		folder.Files = append(folder.Files, dir) // Read reports it.
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		// A compressed file is taken, so that Read says what it is.
		wanted := slices.Contains(extensions, filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")))
		switch hidden := name[0] == '.'; {
		case name == "lost+found", name == ".git", strings.HasPrefix(name, ".."), hidden && !wanted && !entry.IsDir():
			// These belong to the file system, to git, to the kubelet's mount of a ConfigMap, and to other tools.
		case hidden, entry.Type() == fs.ModeSymlink && s.IsFolder(path), !wanted && !entry.IsDir():
			folder.Others = append(folder.Others, path)
		case entry.IsDir():
			s.walk(folder, path, extensions)
		default:
			folder.Files = append(folder.Files, path)
		}
	}
}

// Expand returns path itself or, for a folder, the files below it that have one of the extensions, in order.
func (s Source) Expand(path string, extensions ...string) ([]string, error) {
	folder := s.List(path, extensions...)
	if folder == nil {
		return []string{path}, nil
	}
	err := s.Reserve(folder.Files...)
	if err != nil {
		return nil, err
	}
	return folder.Files, s.Account(folder, extensions)
}

// ExpandAll is Expand for several paths. A file that they lead to twice is listed once.
func (s Source) ExpandAll(paths []string, extensions ...string) (all []string, _ error) {
	listed := map[string]bool{}
	for _, path := range paths {
		files, err := s.Expand(path, extensions...)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if identity := s.Identity(file); !listed[identity] {
				all, listed[identity] = append(all, file), true
			}
		}
	}
	return all, nil
}

// Account names a folder's Others, and refuses a folder that has nothing else.
func (s Source) Account(folder *Folder, extensions []string) error {
	kinds := strings.Join(extensions, " or ")
	s.PassOver(folder.Path, folder.Others, "a folder stands for its "+kinds+" files, without hidden ones and linked folders")
	if len(folder.Files) == 0 {
		return Position{File: folder.Path}.Errorf("the folder holds no %s file", kinds)
	}
	return nil
}

// PassOver says in one note that some files of a folder are not read, and why.
func (s Source) PassOver(dir string, files []string, why string) {
	const mostNamed = 5
	if s.Note == nil || len(files) == 0 {
		return
	}
	var names []string
	for _, file := range files[:min(len(files), mostNamed)] {
		names = append(names, strings.TrimPrefix(file, filepath.Clean(dir)+string(filepath.Separator)))
	}
	text := strings.Join(names, ", ")
	if len(files) > mostNamed {
		text += fmt.Sprintf(" and %d more", len(files)-mostNamed)
	}
	s.Note(Position{File: dir}.Errorf("passed over %s: %s", text, why))
}
