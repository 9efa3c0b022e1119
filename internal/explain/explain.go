// Package explain says what of a set of manifests, or of a cluster's dump, runs and what is stuck, and why.
// It lets things settle in the simulator, and suggests only changes that it has tried there.
package explain

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/buildinfo"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Options say what is known beyond the manifests, and where to try things.
type Options struct {
	Env *spec.Environment
	// EnvStated means that Env is the user's. Otherwise the schedulers are inferred from the objects.
	EnvStated bool
	Simulator func(*spec.Scenario) (trial.Target, error)
	// Gathered is set where raysim has read the cluster itself.
	Gathered *Gathered
	// Seed, if not 0, is that of the simulator.
	Seed uint64
	// Offered, if set, is given the changes that might mend each finding, and none of them is tried.
	Offered func(metrics.Finding, []fix.Change)
}

type explainer struct {
	Options
	ctx       context.Context //nolint:containedctx // An explainer lives for one call.
	manifests spec.Manifests
	kinds     map[view.Kind]bool
	// named finds the manifests that have a name, and unnamed are the others.
	named    map[objectID]*spec.Manifest
	unnamed  spec.Manifests
	fromDump bool
	findings []metrics.Finding
	// guesses say what was taken to be installed.
	guesses []metrics.Finding
	// budget is how many more times things may be tried.
	budget int
	// untried counts the findings that the budget did not reach.
	untried int
	// mended has, for each trouble, the objects that have had their own tries.
	mended map[string][]mended
	// looked means that the dump has been read as it is.
	looked bool
}

// Explain takes jobs to run for ever, so whatever waits once things have settled is stuck.
func Explain(ctx context.Context, manifests spec.Manifests, opts Options) (*metrics.Review, error) {
	manifests = slices.Concat(opts.Env.Snapshot, manifests)
	// A try costs about as much as the input is large, and the whole answer should take seconds.
	e := &explainer{
		Options: opts, ctx: ctx, manifests: manifests, budget: min(max(200_000/(len(manifests)+1), 1), 400), mended: map[string][]mended{},
	}
	e.index()
	if opts.Gathered != nil {
		for _, kind := range opts.Gathered.Listed {
			e.kinds[kind] = true
		}
	}
	e.prepareEnvironment()
	settled, err := e.settle(manifests)
	if err != nil {
		return nil, err
	}
	e.findings = all.Lint.Check(manifests, lint.Options{Env: opts.Env, EnvStated: e.EnvStated, Offered: opts.Offered})
	// The simulator has the last word on whether pods and jobs fit.
	e.findings = slices.DeleteFunc(e.findings, func(f metrics.Finding) bool { return f.Rule == "no-node-fits" && f.Severity == metrics.Error })
	e.findings = slices.Concat(e.findings, opts.Env.Findings(), e.guesses)
	e.upholdRefusals(settled)
	e.noteSightings(settled)
	fates := e.fates(settled)
	e.noteMissingKinds()
	e.noteRejections(settled)
	e.noteEvictions(settled)
	if err := e.noteStuck(settled); err != nil {
		return nil, err
	}
	if err := e.noteLatent(settled); err != nil {
		return nil, err
	}
	if opts.Gathered != nil {
		e.findings = opts.Gathered.revise(e.findings)
	}
	review := metrics.NewReview(buildinfo.Version(), len(manifests), e.findings)
	review.Fates = fates
	return review, nil
}

// objectID is equal for an object in different tries.
type objectID struct {
	kind view.Kind
	key  view.Key
}

func idOf(obj view.Object) objectID { return objectID{obj.Kind(), obj.Metadata().Key} }

func (e *explainer) index() {
	e.kinds, e.named = map[view.Kind]bool{}, make(map[objectID]*spec.Manifest, len(e.manifests))
	for _, m := range e.manifests {
		e.fromDump = e.fromDump || m.Stored()
		switch {
		case m.Object == nil:
			continue
		case m.Key.Name == "":
			e.unnamed = append(e.unnamed, m)
		default:
			e.named[idOf(m.Object)] = m
		}
		e.kinds[m.Object.Kind()] = true
	}
}

func (e *explainer) manifestOf(obj view.Object) *spec.Manifest {
	if m := e.named[idOf(obj)]; m != nil {
		return m
	}
	return e.unnamed.Find(obj)
}

// isStored reports whether an object comes from a cluster's dump.
func (e *explainer) isStored(obj view.Object) bool {
	m := e.manifestOf(obj)
	return m != nil && m.Stored()
}

func (e *explainer) add(m *spec.Manifest, f metrics.Finding) {
	if m == nil || !lint.Ignores(m, f.Rule) {
		e.findings = append(e.findings, f)
	}
}

func (e *explainer) noteRejections(settled *outcome) {
	hasError := map[string]bool{}
	for _, f := range e.findings {
		hasError[f.Object] = hasError[f.Object] || f.Severity == metrics.Error
	}
	for _, r := range settled.rejections {
		if m := r.manifest; !hasError[m.String()] && m.Refusal() == "" {
			f := metrics.Finding{
				Severity: metrics.Error, Rule: "rejected", Object: m.String(), File: m.File, Line: m.Line,
				Message: "the API server refuses it: " + r.Message, Mend: "change the object as the message says",
			}
			if r.Missing != "" && !e.kinds[r.Missing] {
				f.Severity, f.Message = metrics.Warning, f.Message+"; "+noneOfKind(r.Missing)
			}
			e.add(m, f)
			hasError[f.Object] = f.Severity == metrics.Error
		}
	}
}

// noteEvictions says whom the objects that were added push out.
func (e *explainer) noteEvictions(settled *outcome) {
	note := func(victim view.Object, decision *view.Decision) {
		preemption, preempted := view.ReasonOf[view.Preemption](decision)
		if !preempted || preemption.Preemptor() == nil || decision.At < 0 {
			return
		}
		by := view.Root(preemption.Preemptor())
		at := by.Metadata().Source
		e.add(e.manifestOf(by), metrics.Finding{
			Severity: metrics.Warning, Rule: "preempts", Object: view.Describe(by), Message: preemption.Deed(victim), File: at.File, Line: at.Line,
		})
	}
	for ticket := range view.Every[view.Ticket](settled.State) {
		note(ticket, ticket.Preempted())
	}
	for _, pod := range settled.placed {
		note(pod, pod.End)
	}
}

func (e *explainer) noteStuck(settled *outcome) error {
	linted, replaced := map[string][]int{}, map[int]bool{}
	for i, f := range e.findings {
		linted[f.Object] = append(linted[f.Object], i)
	}
	for _, stuck := range settled.stuck {
		if !e.Gathered.concerns(stuck.Object) {
			continue
		}
		m, f := e.manifestOf(stuck.Object), stuck.Finding(metrics.Error)
		// Where lint found the same, it knows the very line.
		same := slices.IndexFunc(linted[f.Object], func(i int) bool {
			return !replaced[i] && stuck.Has(diagnose.Code{Name: all.Lint.CauseOf(e.findings[i].Rule)})
		})
		if same >= 0 && f.Rule == "operator-validation" {
			continue
		}
		if same >= 0 {
			i := linted[f.Object][same]
			f.File, f.Line, f.Mend, replaced[i] = e.findings[i].File, e.findings[i].Line, e.findings[i].Mend, true
		}
		if doubt := e.doubt(stuck); doubt != "" {
			f.Severity, f.Message = metrics.Warning, f.Message+"; "+doubt
		} else if e.Offered != nil {
			e.Offered(f, settled.Changes(stuck.Chain, settled.manifests))
		} else {
			mend, err := e.mendAmongLike(settled, stuck, f)
			if err != nil {
				return err
			}
			f.Mend = mend
		}
		e.add(m, f)
	}
	kept := e.findings[:0]
	for i, f := range e.findings {
		if !replaced[i] {
			kept = append(kept, f)
		}
	}
	e.findings = kept
	if e.untried > 0 {
		e.add(nil, metrics.Finding{
			Severity: metrics.Note, Rule: "not-tried", Object: "the input", File: e.manifests[0].File, Line: 1,
			Message: "it is large, so no change was tried for " + diagnose.Counted(e.untried, "stuck object"),
			Mend:    "explain one namespace at a time",
		})
	}
	return nil
}

// doubt says why a cause may lie in the input's being only a part of the cluster, rather than in the cluster.
func (e *explainer) doubt(stuck diagnose.Stuck) string {
	const day = 24 * time.Hour
	root, meta := stuck.Root(), stuck.Object.Metadata()
	failedBefore := root.Is(diagnose.PodFailed) && meta.Created <= 0 && e.isStored(stuck.Object)
	switch {
	case stuck.Has(diagnose.JobFailed) && endedBy(stuck.Object, -day):
		return "that was over a day before the dump was taken"
	case failedBefore:
		return "that was before the dump was taken"
	case root.Is(diagnose.NoScheduler) && !e.EnvStated:
		return "raysim does not know whether yours does"
	case stuck.Doubt != "", e.kinds["Node"] && !e.fromDump:
		return stuck.Doubt
	case len(stuck.Absent) > 0 && !slices.ContainsFunc(stuck.Absent, func(kind view.Kind) bool { return e.kinds[kind] }):
		return noneOfKind(stuck.Absent[0])
	}
	return ""
}

func noneOfKind(kind view.Kind) string {
	return "the input holds no " + string(kind) + " at all, so this may be only what is missing from it"
}

func endedBy(obj view.Object, at time.Duration) bool {
	job, ok := obj.(view.Batch)
	return ok && job.Progress().Finished <= at
}

func (e *explainer) noteMissingKinds() {
	note := func(kind, consequence string) {
		e.add(nil, metrics.Finding{
			Severity: metrics.Note, Rule: "missing-kind", Object: kind, File: e.manifests[0].File, Line: 1,
			Message: "the input holds no " + kind + ": " + consequence,
			Mend:    "add the output of `kubectl get " + strings.ToLower(kind) + " -A -o yaml`",
		})
	}
	if e.Env.Anywhere {
		note("Nodes", "every pod is taken to find a node, so room, selectors and taints are not checked")
	}
	if !e.fromDump {
		return
	}
	uses := func(label string) bool {
		return slices.ContainsFunc(e.manifests, func(m *spec.Manifest) bool { return m.Object != nil && m.Object.Metadata().Labels[label] != "" })
	}
	for _, component := range all.Components {
		for _, need := range component.Needs {
			needed := need.Label == "" && need.Beside == "" || uses(need.Label) || e.kinds[need.Beside]
			if needed && !e.kinds[need.Kind] {
				note(string(need.Kind)+"s", need.Consequence)
			}
		}
	}
}
