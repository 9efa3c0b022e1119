package output

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/raysim/raysim/internal/input"
)

// Destination is a file that a command will write, and the flag that names it.
type Destination struct{ Flag, Path string }

// Destinations are all the files that one command will write. They are kept apart from each other and from its inputs.
type Destinations struct {
	// Stdin, Stdout and Stderr are the command's own streams, which a shell may have tied to files.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	claimed []claim
}

type claim struct {
	Destination
	identity
}

// identity is the same for all paths to one file. For a file that is yet to be made, it is that of its folder and its name.
type identity struct {
	info fs.FileInfo
	name string
}

// is is false for a pipe or a device, where one write does not replace another.
func (a identity) is(b identity) bool {
	return a.info != nil && b.info != nil && a.name == b.name && os.SameFile(a.info, b.info) && (a.name != "" || a.info.Mode().IsRegular())
}

func identify(path string) identity {
	info, err := os.Stat(path)
	if err == nil {
		return identity{info: info}
	}
	// A write to a link that leads nowhere makes the file at its end. Paths are not cleaned, as `link/..` is not `.`.
	const mostLinks = 40
	dir, name := filepath.Split(path)
	for range mostLinks {
		target, err := os.Readlink(dir + name)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = dir + target
		}
		dir, name = filepath.Split(target)
	}
	info, _ = os.Stat(dir + ".") // Without a folder there is no identity.
	return identity{info, name}
}

func identifyStream(stream any) identity {
	file, ok := stream.(*os.File)
	if !ok {
		return identity{}
	}
	info, _ := file.Stat() // A closed stream has no identity.
	return identity{info: info}
}

// Claim adds a file. It fails now, rather than after a long run.
func (d *Destinations) Claim(file Destination) error {
	at, id := input.Position{File: file.Path}, identify(file.Path)
	switch {
	case file.Path == "", file.Path == input.Stdin, id.info != nil && id.name == "" && id.info.IsDir():
		return input.Errorf("%s: %q is not the name of a file", file.Flag, file.Path)
	case id.info == nil:
		return at.Errorf("the folder %s does not exist", filepath.Dir(file.Path)).WithMend("make it first")
	case d.streamAt(file.Path) != nil:
		return nil
	case id.is(identifyStream(d.Stdout)), id.is(identifyStream(d.Stderr)):
		return at.Errorf("%s would overwrite the file that takes standard output or error", file.Flag).WithMend("give each its own file")
	}
	for _, earlier := range d.claimed {
		if earlier.is(id) {
			return at.Errorf("%s would overwrite what %s writes to %s", file.Flag, earlier.Flag, earlier.Path).
				WithMend("give each its own file")
		}
	}
	d.claimed = append(d.claimed, claim{file, id})
	return nil
}

// Spare refuses an input that is also a destination.
func (d *Destinations) Spare(path string) error {
	id := identifyStream(d.Stdin)
	if path != input.Stdin {
		id = identify(path)
	}
	for _, file := range d.claimed {
		if file.is(id) && id.name == "" {
			return input.Position{File: input.Name(path)}.Errorf("this is an input, and %s would overwrite it", file.Flag).
				WithMend("write to another file than %s, outside any folder that is read", file.Path)
		}
	}
	return nil
}

// Write writes a destination whole.
func (d *Destinations) Write(path string, render func(io.Writer) error) error {
	if stream := d.streamAt(path); stream != nil {
		return render(stream)
	}
	return WriteFile(path, render)
}

// streamAt knows paths such as /dev/stdout. To open one would start again at the top of a file that the stream leads to.
func (d *Destinations) streamAt(path string) io.Writer {
	switch filepath.Clean(path) {
	case "/dev/stdout", "/dev/fd/1":
		return d.Stdout
	case "/dev/stderr", "/dev/fd/2":
		return d.Stderr
	}
	return nil
}
