package spec

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"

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
	// ancestors are the structs that enclose the value being checked.
	ancestors []ancestor
	// unmodelled are the fields that are set, and that the tables call not modelled.
	unmodelled []convert.Remark
}

type ancestor struct {
	t    reflect.Type
	path string
}

var placeholder = regexp.MustCompile(`<[\w .-]+>|\$\{\w+\}|\$\(\w+\)|\$[A-Z_]{2,}|\{\{.*\}\}`)

// value returns n without its faulty parts, or nil if it is faulty itself.
func (c *schemaCheck) value(n *node, t reflect.Type, path string) *node {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if n.kind == nullNode {
		return n
	}
	c.manifest.noteRepeat(n, path)
	if wanted := mismatch(n, t); wanted != "" {
		c.wrongType(n, path, wanted)
		return nil
	}
	if n.isScalar() || reflect.PointerTo(t).Implements(unmarshaler) {
		return n
	}
	if t.Kind() == reflect.Struct {
		c.ancestors = append(c.ancestors, ancestor{t, path})
		defer func() { c.ancestors = c.ancestors[:len(c.ancestors)-1] }()
	}
	kept := &node{Position: n.Position, kind: n.kind}
	for i := range n.items {
		if item := c.item(n, i, t, path); item != nil {
			if kept.items = append(kept.items, item); n.kind == mapNode {
				kept.keys = append(kept.keys, n.keys[i])
			}
		}
	}
	return kept
}

func (c *schemaCheck) item(n *node, i int, t reflect.Type, path string) *node {
	if n.kind == listNode {
		return c.value(n.items[i], t.Elem(), path+"["+strconv.Itoa(i)+"]")
	}
	key := n.keys[i]
	if t.Kind() == reflect.Map {
		return c.value(n.items[i], t.Elem(), join(path, key.text))
	}
	if field, known := fieldsOf(t)[key.text]; known {
		return c.field(key, n.items[i], field.Type, c.manifest.settings.Kinds.Row(t, key.text), join(path, key.text))
	}
	// A dump may be of a newer cluster.
	if !c.manifest.stored {
		name := key.text
		// Within { }, what follows a comma in a value reads as a key, and so does NAME=VALUE.
		if variableItem.MatchString(path) && n.items[i].kind == nullNode {
			name = secret.Hidden
		}
		message := fmt.Sprintf("unknown field %q: kubectl refuses the object, and laxer clients drop the field", join(path, name))
		c.manifest.note(metrics.Error, RuleUnknownField, key.Position, message, c.rightPlace(key.text))
	}
	return nil
}

// field treats a struct's field as its row says. What a cluster has stored, its version has.
func (c *schemaCheck) field(key, n *node, t reflect.Type, row convert.Row, path string) *node {
	m, before := c.manifest, len(c.unmodelled)
	if since := row.Since; since != nil && !m.stored && !m.settings.On(since) {
		if isSet(n, t) {
			message := fmt.Sprintf("%s has no effect: %s %s lacks it", path, since.Program, m.settings.Versions[since.Program].Minor())
			mend := fmt.Sprintf("it came with %s; state your version in the environment, or remove the field", since.Since.Minor())
			m.note(metrics.Warning, RuleNewerField, key.Position, message, mend)
		}
		return nil
	}
	kept := c.value(n, t, path)
	if row.Treatment != convert.Modelled {
		c.unmodelled = c.unmodelled[:before]
	}
	if row.Treatment == convert.NotModelled && kept != nil && isSet(kept, t) {
		c.unmodelled = append(c.unmodelled, convert.NotModelledAt(path, row.Consequence))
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

var unmarshaler = reflect.TypeFor[json.Unmarshaler]()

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
	if own, ok := reflect.TypeAssert[json.Unmarshaler](reflect.New(t)); ok {
		return expect(own.UnmarshalJSON(n.appendJSON(nil)) == nil, "a valid "+t.Name())
	}
	number, numeric := n.number(), n.kind == intNode || n.kind == floatNode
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
		return expect(numeric && math.Abs(number) < math.MaxFloat32, "a number")
	}
	return expect(numeric && number == math.Trunc(number) && math.Abs(number) < math.Ldexp(1, t.Bits()-1), fmt.Sprintf("a whole number of at most %d bits", t.Bits()))
}

// variableItem is the path of an environment variable, or of a probe's header.
var variableItem = regexp.MustCompile(`\.(env|httpHeaders)\[\d+\]$`)

// wrongType quotes a value only in the place of a number or the like. Any other may be a variable's, or an argument.
func (c *schemaCheck) wrongType(n *node, path, wanted string) {
	switch whole := wanted == "a mapping" || wanted == "a list"; {
	case n.kind == stringNode && placeholder.MatchString(n.text) && (!whole || placeholder.FindString(n.text) == n.text):
		c.manifest.notePlaceholder(n, path)
	case whole:
		message := fmt.Sprintf("%s must be %s, but is %s: the API server refuses the object", path, wanted, n.kind)
		mend := "make it " + wanted
		if variableItem.MatchString(path) {
			mend = "write it as {name: NAME, value: VALUE}"
		}
		c.manifest.note(metrics.Error, RuleWrongType, n.Position, message, mend)
	case wanted == "text" && n.isScalar():
		c.manifest.note(metrics.Error, RuleWrongType, n.Position, fmt.Sprintf("%s must be text, but YAML reads it as %s: the API server refuses the object", path, n.kind), "put it in quotes")
	default:
		c.manifest.note(metrics.Error, RuleWrongType, n.Position, wrongKind(n, path, wanted).Cause+": the API server refuses the object", "make it "+wanted)
	}
}

// rightPlace looks for a field of that name nearby: under a near name, a level or two away, or further off.
func (c *schemaCheck) rightPlace(name string) string {
	const farthest = 5
	nearest := input.Nearest(name, fieldsOf(c.ancestors[len(c.ancestors)-1].t).names())
	for distance := 1; distance <= farthest; distance++ {
		for up := 0; up <= distance && up < len(c.ancestors); up++ {
			from := c.ancestors[len(c.ancestors)-1-up]
			if place := placeBelow(from.t, name, distance-up+1); place != "" {
				return "move it to " + join(from.path, place)
			}
		}
		if nearest != "" {
			return fmt.Sprintf("did you mean %q?", nearest)
		}
	}
	return "remove it"
}
