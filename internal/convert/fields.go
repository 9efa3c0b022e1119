package convert

import (
	"maps"
	"reflect"
	"strings"

	"github.com/raysim/raysim/internal/feature"
)

// Tables say, for each upstream struct, what becomes of each of its fields. A test holds them complete,
// so that no field is passed over because nobody thought of it.
type Tables map[reflect.Type]Table

// Table has a row for each field of one struct. Fields go by their names in JSON, with spaces between.
type Table struct {
	// Modelled fields have their effect, and a struct among them has a table too. Review.NotModelled is for single values.
	Modelled string
	// Inert fields change no outcome, nor does anything below them. They are never mentioned.
	Inert string
	// Observed fields are written by controllers. Restore reads them.
	Observed string
	// NotModelled says what the simulator does in place of each field. Whoever sets one is told.
	NotModelled map[string]string
	// Since has the fields that some modelled release lacks. It works below any field.
	Since map[string]*feature.Feature
}

// The tables of most kinds' top level.
var (
	SpecAndStatus = Table{Modelled: "apiVersion kind metadata spec", Observed: "status"}
	SpecAlone     = Table{Modelled: "apiVersion kind metadata spec"}
)

// Treatment is what becomes of a field.
type Treatment uint8

// The treatments, as Table describes them. The zero one is that of a field without a row.
const (
	Unlisted Treatment = iota
	Modelled
	Inert
	Observed
	NotModelled
)

// Row is what a Table says of one field.
type Row struct {
	Treatment   Treatment
	Consequence string
	Since       *feature.Feature
}

func (t Table) rows() map[string]Row {
	rows := map[string]Row{}
	for treatment, names := range map[Treatment]string{Modelled: t.Modelled, Inert: t.Inert, Observed: t.Observed} {
		for name := range strings.FieldsSeq(names) {
			rows[name] = Row{Treatment: treatment}
		}
	}
	for name, consequence := range t.NotModelled {
		rows[name] = Row{Treatment: NotModelled, Consequence: consequence}
	}
	for name, since := range t.Since {
		row := rows[name]
		row.Since = since
		rows[name] = row
	}
	return rows
}

// Join merges tables of different types.
func Join(all ...Tables) Tables {
	joined := Tables{}
	for _, tables := range all {
		maps.Copy(joined, tables)
	}
	return joined
}

// Row is what becomes of a struct's field.
func (c *Catalog) Row(of reflect.Type, name string) Row { return c.rows[of][name] }
