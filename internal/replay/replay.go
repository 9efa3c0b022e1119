// Package replay writes a scenario that plays again what really happened, and that states the recorded figures.
package replay

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Task says what to replay, and on what.
type Task struct {
	Source input.Source
	// Manifests are the paths of the user's own. There may be none.
	Manifests []string
	Records   []*past.Record
	// Stem is the scenario's path without its extension. The names of the files beside it begin so.
	Stem string
	// Exists reports whether a path is taken.
	Exists   func(path string) bool
	Simulate study.Runner
}

// File is one that the scenario names.
type File struct {
	Path string
	Text []byte
}

// Written is a scenario and its files, none of which is on disk yet.
type Written struct {
	Scenario []byte
	Files    []File
	// Account says in lines what was taken from each source, and what had to be assumed.
	Account []string
}

// replay is a scenario in the making.
type replay struct {
	Task
	setup
	jobs   []past.Job
	pools  []past.Pool
	queues []past.Queue
	loads  []*load

	// began is when the first job arrived, and peak the most that the jobs held at once.
	began   time.Time
	peak    view.Resources
	streams []*stream
	// nodeSize has the parameters that size the made-up node.
	nodeSize map[corev1.ResourceName]string

	// These are the lines of the scenario's parts. Steps are those that set the cluster up.
	params, timing, nodePools, serve, steps []string
	recorded                                []metrics.Recorded
	assumed                                 []string
	files                                   []File
}

// Write may play the scenario, to fit what no source states.
func Write(ctx context.Context, task Task) (*Written, error) {
	task.Source = task.Source.Remembering()
	r := &replay{Task: task, nodeSize: map[corev1.ResourceName]string{}}
	for _, record := range task.Records {
		r.jobs, r.pools, r.queues = append(r.jobs, record.Jobs...), append(r.pools, record.Pools...), append(r.queues, record.Queues...)
		for i := range record.Loads {
			r.loads = append(r.loads, &load{Load: record.Loads[i], from: record})
		}
	}
	// Benchmarks beside real traffic are there to measure the engine.
	if slices.ContainsFunc(r.loads, func(l *load) bool { return l.HasTokens() && !l.Counted }) {
		r.loads = slices.DeleteFunc(r.loads, func(l *load) bool { return l.Counted })
	}
	if len(r.jobs)+len(r.loads) == 0 {
		return nil, input.Position{File: task.Records[0].Source}.Errorf("it tells of no job that ended and of no request").
			WithMend("add a source of those with another --from")
	}
	err := r.readSetup()
	if err == nil && len(r.jobs) > 0 {
		err = r.replayJobs()
	}
	if err != nil {
		return nil, err
	}
	r.placeOnNodes()
	err = r.timeJobs(ctx)
	if err == nil && len(r.loads) > 0 {
		err = r.replayLoads(ctx)
	}
	if err != nil {
		return nil, err
	}
	text, err := r.text(r.playingSteps())
	if err != nil {
		return nil, err
	}
	// What cannot be run is not written.
	_, err = r.load(text)
	if err != nil {
		return nil, err
	}
	return &Written{Scenario: text, Files: r.files, Account: r.account()}, nil
}

// playingSteps sends the loads beside the jobs, and waits for all.
func (r *replay) playingSteps() (steps []string) {
	for _, s := range r.streams {
		steps = append(steps, r.arrivals(s, s.jobs)...)
	}
	steps = append(steps, r.loadSteps()...)
	for _, s := range r.streams {
		steps = append(steps, "- await: "+s.name)
	}
	if len(r.streams) > 0 {
		steps = append(steps, "- expect: {name: every job ran, that: "+allComplete+"}",
			"# To ask what if, change a quota or a pool, and say what must hold:",
			"# - expect: queues.all(q, queues[q].waitP95 < duration('30m'))")
	}
	return steps
}

func (r *replay) account() (lines []string) {
	for _, record := range r.Records {
		lines = append(lines, record.Account()...)
	}
	for i, assumed := range r.assumed {
		if i == 0 {
			lines = append(lines, "Assumed:")
		}
		lines = append(lines, "  "+assumed)
	}
	return lines
}

func (r *replay) assume(format string, args ...any) {
	r.assumed = append(r.assumed, fmt.Sprintf(format, args...))
}

func (r *replay) record(figures []metrics.Measurement, fitted ...metrics.Metric) {
	for _, figure := range figures {
		r.recorded = append(r.recorded,
			metrics.Recorded{Name: figure.Path(), Real: figure.Value, Fitted: slices.Contains(fitted, figure.Metric)})
	}
}

// attach puts a file beside the scenario, or replaces one, and gives its name as the scenario writes it.
func (r *replay) attach(name string, text []byte) string {
	path, extension := r.Stem+"-"+name, filepath.Ext(name)
	// A file that is there already may be anybody's.
	for i := 1; r.Exists(path); i++ {
		path = numbered(r.Stem+"-"+strings.TrimSuffix(name, extension)+"-", i) + extension
	}
	r.files = append(slices.DeleteFunc(r.files, func(f File) bool { return f.Path == path }), File{path, text})
	r.Source = r.Source.With(path, text)
	return strconv.Quote(filepath.Base(path))
}

// trials are as many as take some seconds.
func (r *replay) trials() int {
	const most, jobsWorth, requestsWorth = 10, 20_000, 2_000_000
	work := float64(len(r.jobs)) / jobsWorth
	for _, l := range r.loads {
		work += l.Sent / requestsWorth
	}
	return int(min(max(1, 1/work), most))
}

func (r *replay) text(steps []string) ([]byte, error) {
	section := func(key string, lines []string) []string {
		if len(lines) == 0 {
			return nil
		}
		return append([]string{key + ":"}, output.Indented(2, lines...)...)
	}
	var recorded, timing []string
	for _, figure := range r.recorded {
		line := fmt.Sprintf("- {name: %q, real: %s", figure.Name, short(figure.Real))
		if figure.Fitted {
			line += ", fitted: true"
		}
		recorded = append(recorded, line+"}")
	}
	if len(r.jobs) > 0 {
		timing = []string{
			"# The recorded times include the starts of pods, so the default delays would count twice.",
			"timing: {" + strings.Join(append([]string{"instant: true"}, r.timing...), ", ") + "}",
		}
	}
	d := *r.draft
	d.Name, d.Trials, d.Comment = filepath.Base(r.Stem), r.trials(), strings.Join(r.account(), "\n")
	d.Top = slices.Concat(section("params", r.params), section("recorded", recorded))
	d.Environment = slices.Concat(timing, section("nodePools", r.nodePools), section("serve", r.serve))
	d.Steps = slices.Concat(r.steps, steps)
	return d.Text()
}

// compile reads the scenario with other steps after those that set it up.
func (r *replay) compile(steps []string) (*spec.Scenario, error) {
	text, err := r.text(steps)
	if err != nil {
		return nil, err
	}
	return r.load(text)
}

func (r *replay) load(text []byte) (*spec.Scenario, error) {
	path := r.Stem + ".yaml"
	return spec.LoadScenario(all.Kinds, r.Source.With(path, text), path, nil)
}
