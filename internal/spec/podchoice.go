package spec

import (
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

// Owner is an object that a user wrote. It finds pods whose labels have only generated names, as a RayJob's do.
type Owner struct{ Ref }

func (o *Owner) decode(d *decoder, n *node, name string) error {
	err := d.fields(reflect.ValueOf(o).Elem(), n, name)
	if err != nil {
		return err
	}
	if o.Name == "" {
		return n.Errorf("%s has no name", name).WithMend("add it")
	}
	return d.settleKind(&o.Ref, n)
}

// owns is true of any object for a nil Owner.
func (o *Owner) owns(state *view.State, obj view.Object) bool {
	return o == nil || obj.Metadata().Owner != nil && view.Root(obj) == o.Find(state)
}

// Pods are those that a selector matches, of those under an owner. Either may be missing.
type Pods struct {
	Owner    *Owner          `json:"owner"`
	Selector labels.Selector `json:"selector"`
}

func (p *Pods) check(n *node) error {
	if p.Owner == nil && p.Selector == nil {
		return n.Errorf("no pods are named").WithMend("add owner or selector")
	}
	return nil
}

// Has reports whether a pod is one of them.
func (p Pods) Has(state *view.State, pod *view.Pod) bool {
	return p.Owner.owns(state, pod) && (p.Selector == nil || p.Selector.Matches(view.LabelsOf(pod)))
}

// String follows a noun, as in "of RayJob train that matches app=web".
func (p Pods) String() string {
	var words []string
	if p.Owner != nil {
		words = append(words, "of "+p.Owner.String())
	}
	if p.Selector != nil && !p.Selector.Empty() || p.Owner == nil {
		words = append(words, "that matches "+p.Selector.String())
	}
	return strings.Join(words, " ")
}
