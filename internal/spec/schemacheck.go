package spec

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/metrics"
)

// schemaCheck holds a manifest against its API type, as the API server's strict decoding does,
// and keeps what fits, so that one wrong field does not hide the object's other faults.
type schemaCheck struct {
	manifest *Manifest
	// trail leads to the value being checked.
	trail []turn
	// unmodelled are the fields that are set, and that the tables call not modelled.
	unmodelled []convert.Remark
}

// turn goes from a collection, which is to be of a type, to one of its items.
type turn struct {
	from  *node
	t     reflect.Type
	index int
}

// pathOf is worked out only for a finding, as a dump has millions of values.
func pathOf(trail []turn) (path string) {
	for _, step := range trail {
		if step.from.kind == listNode {
			path += "[" + strconv.Itoa(step.index) + "]"
		} else {
			path = join(path, step.from.keys[step.index].text)
		}
	}
	return path
}

var placeholder = regexp.MustCompile(`<[\w .-]+>|\$\{\w+\}|\$\(\w+\)|\$[A-Z_]{2,}|\{\{.*\}\}`)

// value returns n without its faulty parts, or nil if it is faulty itself.
func (c *schemaCheck) value(n *node, t reflect.Type) *node {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if n.kind == nullNode {
		return n
	}
	if n.repeated != nil {
		c.manifest.noteRepeat(n, pathOf(c.trail))
	}
	if wanted := mismatch(n, t); wanted != "" {
		c.wrongType(n, pathOf(c.trail), wanted)
		return nil
	}
	if n.isScalar() || readsItself(t) {
		return n
	}
	var fields fieldSet
	if t.Kind() == reflect.Struct {
		fields = fieldsOf(t)
	}
	kept := n.withItems(func(i int, item *node) *node {
		c.trail = append(c.trail, turn{n, t, i})
		defer func() { c.trail = c.trail[:len(c.trail)-1] }()
		if fields == nil {
			return c.value(item, t.Elem())
		}
		key := n.keys[i]
		if field, known := fields[key.text]; known {
			return c.field(key, item, field.Type, c.manifest.settings.Kinds.Row(t, key.text))
		}
		c.unknownField(key, item)
		return nil
	})
	if kept == n {
		return n
	}
	sound := &node{Position: n.Position, kind: n.kind}
	for i, item := range kept.items {
		if item == nil {
			continue
		}
		sound.items = append(sound.items, item)
		if n.kind == mapNode {
			sound.keys = append(sound.keys, n.keys[i])
		}
	}
	return sound
}

func (c *schemaCheck) unknownField(key, value *node) {
	// A dump may be of a newer cluster.
	if c.manifest.stored {
		return
	}
	name, path := key.text, pathOf(c.trail[:len(c.trail)-1])
	// Within { }, what follows a comma in a value reads as a key, and so does NAME=VALUE.
	if variableItem.MatchString(path) && value.kind == nullNode {
		name = secret.Hidden
	}
	message := fmt.Sprintf("unknown field %q: kubectl refuses the object, and laxer clients drop the field", join(path, name))
	c.manifest.note(metrics.Error, RuleUnknownField, key.Position, message, c.rightPlace(key.text))
}

// field treats a struct's field as its row says. What a cluster has stored, its version has.
func (c *schemaCheck) field(key, n *node, t reflect.Type, row convert.Row) *node {
	m, before := c.manifest, len(c.unmodelled)
	if since := row.Since; since != nil && !m.stored && !m.settings.On(since) {
		if isSet(n, t) {
			message := fmt.Sprintf("%s has no effect: %s %s lacks it",
				pathOf(c.trail), since.Program, m.settings.Versions[since.Program].Minor())
			mend := fmt.Sprintf("it came with %s; state your version in the environment, or remove the field", since.Since.Minor())
			m.note(metrics.Warning, RuleNewerField, key.Position, message, mend)
		}
		return nil
	}
	kept := c.value(n, t)
	if row.Treatment != convert.Modelled {
		c.unmodelled = c.unmodelled[:before]
	}
	if row.Treatment == convert.NotModelled && kept != nil && isSet(kept, t) {
		c.unmodelled = append(c.unmodelled, convert.NotModelledAt(pathOf(c.trail), row.Consequence))
	}
	return kept
}

// isSet is false for a value that says what leaving the field out would.
func isSet(n *node, t reflect.Type) bool {
	switch n.kind {
	case nullNode:
		return false
	case boolNode:
		return oldBooleans[n.text]
	case stringNode:
		return n.text != ""
	case intNode, floatNode:
		return t.Kind() == reflect.Pointer || n.number() != 0
	}
	return t.Kind() == reflect.Pointer || len(n.items) > 0
}

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

var (
	unmarshaler = reflect.TypeFor[json.Unmarshaler]()
	selfReaders sync.Map // reflect.Type to bool
)

func readsItself(t reflect.Type) bool {
	known, ok := selfReaders.Load(t)
	if !ok {
		known, _ = selfReaders.LoadOrStore(t, reflect.PointerTo(t).Implements(unmarshaler))
	}
	return known.(bool)
}

// ownSpellings say how to write the types that read themselves.
var ownSpellings = map[string]string{
	"Time": "a time such as 2026-01-31T14:05:00Z", "MicroTime": "a time such as 2026-01-31T14:05:00.000000Z",
	"Duration": "a duration such as 90s", "IntOrString": "a whole number or text",
}

// mismatch says what n should have been, or "" if it suits t.
func mismatch(n *node, t reflect.Type) string {
	expect := func(suits bool, wanted string) string {
		if suits {
			return ""
		}
		return wanted
	}
	if t == reflect.TypeFor[resource.Quantity]() {
		_, ok := parseQuantity(n)
		return expect(ok, "a quantity such as 2, 500m or 8Gi")
	}
	if readsItself(t) {
		own, _ := reflect.TypeAssert[json.Unmarshaler](reflect.New(t))
		return expect(own.UnmarshalJSON(n.appendJSON(nil)) == nil, cmp.Or(ownSpellings[t.Name()], "a valid "+t.Name()))
	}
	numeric := n.kind == intNode || n.kind == floatNode
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return expect(n.kind == mapNode, "a mapping")
	case reflect.Slice:
		return expect(n.kind == listNode || t.Elem().Kind() == reflect.Uint8, "a list")
	case reflect.String:
		return expect(n.kind == stringNode, "text")
	case reflect.Bool:
		return expect(n.kind == boolNode, "true or false")
	case reflect.Float32, reflect.Float64:
		return expect(numeric && math.Abs(n.number()) < math.MaxFloat32, "a number")
	}
	if number := n.number(); numeric && number == math.Trunc(number) && math.Abs(number) < math.Ldexp(1, t.Bits()-1) {
		return ""
	}
	return fmt.Sprintf("a whole number of at most %d bits", t.Bits())
}

// variableItem is the path of an environment variable, or of a probe's header.
var variableItem = regexp.MustCompile(`\.(env|httpHeaders)\[\d+\]$`)

// wrongType quotes a value only in the place of a number or the like. Any other may be a variable's, or an argument.
func (c *schemaCheck) wrongType(n *node, path, wanted string) {
	refuse := func(cause, mend string) {
		c.manifest.note(metrics.Error, RuleWrongType, n.Position, cause+": the API server refuses the object", mend)
	}
	switch whole := wanted == "a mapping" || wanted == "a list"; {
	case n.kind == stringNode && placeholder.MatchString(n.text) && (!whole || placeholder.FindString(n.text) == n.text):
		c.manifest.notePlaceholder(n, path)
	case whole:
		mend := "make it " + wanted
		if variableItem.MatchString(path) {
			mend = "write it as {name: NAME, value: VALUE}"
		}
		refuse(fmt.Sprintf("%s must be %s, but is %s", path, wanted, n.kind), mend)
	case wanted == "text" && n.isScalar():
		refuse(fmt.Sprintf("%s must be text, but YAML reads it as %s", path, n.kind), "put it in quotes")
	default:
		refuse(wrongKind(n, path, wanted).Cause, "make it "+wanted)
	}
}

// rightPlace looks for a field of that name nearby: under a near name, a level or two away, or further off.
func (c *schemaCheck) rightPlace(name string) string {
	const farthest = 5
	// structs are the places in the trail of those that enclose the field, from the nearest.
	var structs []int
	for i, step := range slices.Backward(c.trail) {
		if step.t.Kind() == reflect.Struct {
			structs = append(structs, i)
		}
	}
	nearest := input.Nearest(name, fieldsOf(c.trail[structs[0]].t).names())
	for distance := 1; distance <= farthest; distance++ {
		for up, i := range structs[:min(distance+1, len(structs))] {
			if place := placeBelow(c.trail[i].t, name, distance-up+1); place != "" {
				return "move it to " + join(pathOf(c.trail[:i]), place)
			}
		}
		if nearest != "" {
			return fmt.Sprintf("did you mean %q?", nearest)
		}
	}
	return "remove it"
}
