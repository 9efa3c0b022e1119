package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Chain is a cause, link by link.
type Chain struct {
	// Codes has one for each link, and for each part of an aside.
	Codes []Code
	Links []string
	// About has the objects that it has come to, each as the one at the top of its owners.
	About []view.Object
	// Quote is a controller's own message about the root.
	Quote string
	// Offers are changes that might mend it, in the order of the links.
	Offers []fix.Offer
	// OfTheTest means that the root lies in the scenario's own load, which no fix may change.
	OfTheTest bool
	// Refusal is set where the cause is that the API server refused a step.
	Refusal *view.Refusal
	// Absent means that the root is a missing object, and may be no fault if the input holds none of these kinds.
	Absent []view.Kind
	// Doubt says why the root may be no fault at all.
	Doubt string
	// Advice is what to do next, where no change can be tried in the simulator.
	Advice string
	// Observed means that a cluster itself shows some link, and Unknowable that it lies in the user's code, which is not simulated.
	Observed, Unknowable bool
}

// Add appends a link.
func (c *Chain) Add(code Code, format string, args ...any) {
	c.Codes, c.Links = append(c.Codes, code), append(c.Links, fmt.Sprintf(format, args...))
}

// Aside puts what tell adds in brackets after the last link, so that the chain still ends in what is in the way now.
func (c *Chain) Aside(tell func()) {
	links, codes, quote, doubt, observed := len(c.Links), len(c.Codes), c.Quote, c.Doubt, c.Observed
	tell()
	c.Doubt, c.Observed = doubt, observed
	if len(c.Links) > links {
		c.Links[links-1] += " (" + strings.Join(c.Links[links:], "; ") + ")"
	}
	for i := codes; i < len(c.Codes); i++ {
		c.Codes[i].Role = Preceded
	}
	c.Links, c.Quote = c.Links[:links], cmp.Or(quote, c.Quote)
}

// Offer notes changes that might mend the last link.
func (c *Chain) Offer(offer fix.Offer) { c.Offers = append(c.Offers, offer) }

// Root is the last link that is in the way now. It is the zero Code for an empty chain.
func (c *Chain) Root() Code {
	for _, code := range slices.Backward(c.Codes) {
		if code.Role != Preceded {
			return code
		}
	}
	return Code{}
}

// Has reports whether any link has a code.
func (c *Chain) Has(code Code) bool { return slices.ContainsFunc(c.Codes, code.Is) }

// Rules name the links without anything that varies between trials.
func (c *Chain) Rules() (rules []string) {
	for _, code := range c.Codes {
		rules = append(rules, code.Rule())
	}
	return rules
}

// Stuck is an object that a user wrote and that does not run, with the reason.
type Stuck struct {
	Object view.Object
	Chain
}

// Finding words the object's trouble as a finding.
func (s Stuck) Finding(severity metrics.Severity) metrics.Finding {
	at := s.Object.Metadata().Source
	return metrics.Finding{
		Severity: severity, Rule: s.Root().Name, Object: view.Describe(s.Object),
		Message: strings.Join(s.Links, "; "), Quote: s.Quote, Mend: s.Advice, File: at.File, Line: at.Line,
	}
}
