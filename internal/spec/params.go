package spec

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

var (
	reference = regexp.MustCompile(`\$\{([A-Za-z_][\w-]*)\}`)
	paramName = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
)

// scope is the names that ${...} can refer to.
type scope struct {
	params map[string]*node
	// variables get their values during a trial. Used collects those that were referred to.
	variables map[string]*node
	used      map[string]bool
	// settings are the command line's values for fields of the objects that one step applies.
	settings []setting
	// grown counts the bytes that replacement has added, since one reference can stand for a whole document.
	grown int
}

func (s *scope) lookUp(name string) *node {
	if value, ok := s.variables[name]; ok {
		s.used[name] = true
		return value
	}
	return s.params[name]
}

// with returns a scope with more variables, and none used yet.
func (s *scope) with(variables map[string]*node) *scope {
	all := maps.Collect(maps.All(s.variables))
	maps.Copy(all, variables)
	return &scope{params: s.params, variables: all, used: map[string]bool{}, settings: s.settings}
}

// replace substitutes within n's scalars. It copies only what changes.
func (s *scope) replace(n *node) (*node, error) {
	if n.shelved != nil {
		return s.replaceShelved(n)
	}
	if n.kind == stringNode && strings.Contains(n.text, "${") {
		return s.replaceText(n)
	}
	keys, keysChanged, err := s.replaceAll(n.keys)
	if err != nil {
		return nil, err
	}
	items, itemsChanged, err := s.replaceAll(n.items)
	if !keysChanged && !itemsChanged {
		return n, err
	}
	changed := *n
	changed.keys, changed.items = keys, items
	return &changed, err
}

func (s *scope) replaceShelved(stub *node) (*node, error) {
	if !stub.shelved.refers || len(s.params)+len(s.variables) == 0 {
		return stub, nil
	}
	whole := stub.whole()
	replaced, err := s.replace(whole)
	if err != nil || replaced == whole {
		return stub, err
	}
	return stub.replacedBy(replaced), nil
}

func (s *scope) replaceAll(nodes []*node) (result []*node, changed bool, err error) {
	result = nodes
	for i, n := range nodes {
		replaced, err := s.replace(n)
		if err != nil {
			return nil, false, err
		}
		if replaced != n {
			if !changed {
				result, changed = slices.Clone(nodes), true
			}
			result[i] = replaced
		}
	}
	return result, changed, nil
}

func (s *scope) replaceText(n *node) (*node, error) {
	result := n
	text := reference.ReplaceAllStringFunc(n.text, func(written string) string {
		value := s.lookUp(written[2 : len(written)-1])
		if value == nil || s.grown > input.MaxBytes/16 {
			return written
		}
		if written == n.text {
			result = value.movedTo(n.Position)
		}
		text := value.String()
		s.grown += len(text)
		return text
	})
	if s.grown > input.MaxBytes/16 {
		return nil, n.Errorf("parameters expand past the limit of 16 MiB").WithMend("refer to large values less often")
	}
	if result == n && text != n.text {
		result = textNode(n.Position, text)
	}
	return result, nil
}

// readParams takes the scenario's `params`, with the command line's values in place of their defaults.
func readParams(declared *node, overrides map[string]string) (map[string]*node, error) {
	params := map[string]*node{}
	if declared != nil && declared.kind != nullNode {
		if declared.kind != mapNode {
			return nil, wrongKind(declared, "params", "a mapping of names to values")
		}
		if declared.repeated != nil {
			return nil, declared.repeated.Errorf("the parameter %q is there twice", declared.repeated.text).WithMend("keep one")
		}
		for i, key := range declared.keys {
			if err := checkName(key); err != nil {
				return nil, err
			}
			params[key.text] = declared.items[i]
		}
	}
	for name, value := range overrides {
		if params[name] != nil {
			params[name] = parseValue(params[name].Position, value)
		}
	}
	return params, nil
}

func checkName(key *node) error {
	if !paramName.MatchString(key.text) {
		return key.Errorf("%q cannot be used as ${...}", key.text).WithMend("use letters, digits, - and _, and begin with a letter")
	}
	return nil
}
