package spec

import "github.com/raysim/raysim/internal/convert"

// TestKinds is set from outside the package, since the models import it.
var TestKinds *convert.Catalog

// The schema check's own view of a type.
var (
	FieldsOf    = fieldsOf
	Unmarshaler = unmarshaler
)
