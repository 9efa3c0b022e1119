package input

import "path/filepath"

// Identity is equal for the paths that lead to one file, as by a link or by way of another folder.
func (s Source) Identity(path string) string {
	if s.FS != nil || path == Stdin {
		return filepath.Clean(path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return absolute
	}
	return resolved
}
