package spec

import "github.com/raysim/raysim/internal/input"

// Origin is what the scenario was opened with.
func (f *File) Origin() (input.Source, string) { return f.source, f.path }
