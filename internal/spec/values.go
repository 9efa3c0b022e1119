package spec

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// wellKnown decodes the types of other packages that a scenario writes in a form of its own.
func (d *decoder) wellKnown(target any, n *node, name string) (known bool, err error) {
	switch target := target.(type) {
	case *time.Duration:
		*target, err = decodeDuration(n, name)
	case *random.Delay:
		*target, err = decodeDistribution(n, name, decodeDuration)
	case *random.Number:
		*target, err = decodeDistribution(n, name, decodeNumber)
	case *resource.Quantity:
		*target, err = decodeQuantity(n, name)
	case *view.Resources:
		var list corev1.ResourceList
		err = d.into(&list, n, name)
		*target = view.NewResources(list)
	case *feature.Version:
		*target, known = feature.ParseVersion(n.scalar())
		if !known {
			err = wrongKind(n, name, "a version such as 1.34.3")
		}
	case *labels.Selector:
		*target, err = d.selector(n, name)
	case **node:
		*target = n
	default:
		return false, nil
	}
	return true, err
}

func decodeDuration(n *node, name string) (time.Duration, error) {
	if !n.isScalar() || reference.MatchString(n.text) {
		return 0, wrongKind(n, name, "a duration such as 90s")
	}
	value, err := input.ParseDuration(n.text)
	if err != nil {
		return 0, n.Errorf("%s: %v", name, err)
	}
	if value > MaxElapsed {
		return 0, n.Errorf("%s is %s, past the limit of 365 days for one trial", name, n.text).WithMend("shorten it")
	}
	return value, nil
}

func decodeQuantity(n *node, name string) (resource.Quantity, error) {
	quantity, ok := parseQuantity(n)
	switch {
	case !ok:
		return quantity, wrongKind(n, name, "a quantity such as 2, 500m or 8Gi")
	case quantity.Sign() < 0:
		return quantity, n.Errorf("%s is %s, and cannot be negative", name, n.text).WithMend("write 0 or more")
	case quantity.AsApproximateFloat64() > view.MaxAmount:
		return quantity, n.Errorf("%s is %s, past the limit of 4Pi for one quantity", name, n.text)
	}
	return quantity, nil
}

func parseQuantity(n *node) (resource.Quantity, bool) {
	// The parser would spend minutes on the digits of 1e999999999.
	const longest, longestExponent = 64, 3
	text := strings.TrimSpace(n.scalar())
	if exponent := strings.LastIndexAny(text, "eE"); len(text) > longest || exponent >= 0 && len(text)-exponent-1 > longestExponent {
		return resource.Quantity{}, false
	}
	quantity, err := resource.ParseQuantity(text)
	return quantity, err == nil
}

func (d *decoder) selector(n *node, name string) (labels.Selector, error) {
	text := n.scalar()
	if n.kind == mapNode {
		var set labels.Set
		if err := d.into(&set, n, name); err != nil {
			return nil, err
		}
		text = set.String()
	}
	selector, err := labels.Parse(text)
	if err != nil || text == "" {
		return nil, wrongKind(n, name, "a label selector such as app=web")
	}
	return selector, nil
}

var families = []string{"uniform", "exponential", "lognormal", "normal", "choice"}

// decodeDistribution reads a plain value, or a mapping with one family as its key.
func decodeDistribution[T time.Duration | float64](
	n *node, name string, plain func(*node, string) (T, error),
) (random.Distribution[T], error) {
	var d random.Distribution[T]
	if n.isScalar() {
		value, err := plain(n, name)
		return random.Fixed(value), err
	}
	if len(n.keys) != 1 {
		return d, n.Errorf("%s must be a value or one distribution", name).
			WithMend("write it like {uniform: [LOW, HIGH]}; there are: %s", strings.Join(families, ", "))
	}
	family, args := n.keys[0], n.items[0]
	parts, form := []*node{args}, ""
	switch strings.ToLower(family.text) {
	case "uniform":
		d.Family, parts, form = random.Uniform, args.items, "[LOW, HIGH]"
	case "exponential":
		d.Family = random.Exponential
	case "lognormal":
		d.Family, parts, form = random.LogNormal, []*node{args.get("median"), args.get("p95")}, "{median: A, p95: B}"
	case "normal":
		d.Family, parts, form = random.Normal, []*node{args.get("mean"), args.get("stddev")}, "{mean: A, stddev: B}"
	case "choice":
		d.Family, parts = random.Choice, args.items
	default:
		return d, family.Errorf("%q is not a distribution", family.text).WithChoices(family.text, families)
	}
	if len(parts) == 0 && form == "" {
		return d, wrongKind(args, "choice", "a list of values")
	}
	if form != "" && (len(args.items) != 2 || parts[0] == nil || parts[1] == nil) {
		return d, args.Errorf("%s needs two values", family.text).WithMend("write {%s: %s}", family.text, form)
	}
	for _, part := range parts {
		value, err := plain(part, name)
		if err != nil {
			return d, err
		}
		d.Values = append(d.Values, value)
	}
	if d.Family != random.Choice {
		d.A, d.B, d.Values = d.Values[0], d.Values[len(parts)-1], nil
	}
	switch {
	case d.Family == random.Uniform && d.B < d.A:
		return d, args.Errorf("the low end of %s is above its high end", name).WithMend("swap them")
	case d.Family == random.LogNormal && (d.A == 0 || d.B < d.A):
		return d, args.Errorf("%s needs a median above 0 and a p95 no lower than it", name)
	}
	return d, nil
}

// Rate is a fraction, written as "2%" or 0.02.
type Rate float64

// ParseShare reads "10%" or "0.1". More than the whole needs the sign, as a bare 10 is a slip for 10%.
func ParseShare(text string) (share float64, ok bool) {
	digits, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if percent {
		share /= 100
	}
	return share, err == nil && share >= 0 && !math.IsInf(share, 0) && (percent || share <= 1)
}

// ParseRate reads a rate from a flag or a scenario.
func ParseRate(text string) (Rate, *input.Error) {
	value, ok := ParseShare(text)
	if !ok || value > 1 {
		return 0, input.Errorf("%q is not a rate from 0 to 100%%", text).WithMend("write it like 2%% or 0.02")
	}
	return Rate(value), nil
}

func (r *Rate) decode(_ *decoder, n *node, _ string) error {
	value, err := ParseRate(n.String())
	if err != nil {
		err.Position = n.Position
		return err
	}
	*r = value
	return nil
}

var eventsCall = regexp.MustCompile(`\bevents\s*\(`)

func (e *Expression) decode(d *decoder, n *node, name string) error {
	if d.configures && eventsCall.MatchString(n.scalar()) {
		d.env.KeepEvents = true
	}
	if !n.isScalar() {
		return wrongKind(n, name, "a CEL expression").WithMend("put it in quotes")
	}
	*e = Expression{Text: n.scalar(), Position: n.Position}
	return nil
}
