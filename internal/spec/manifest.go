package spec

// Manifest is one object as a user wrote it.
type Manifest struct{}

// Manifests is a list of objects.
type Manifests []*Manifest

// Assignments are the fields of a `set`.
type Assignments []struct{}
