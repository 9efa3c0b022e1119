// Package prometheus reads a cluster's past from the metrics of kube-state-metrics, Kueue, KubeRay, Ray Serve and vLLM.
package prometheus

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
)

// Server is a Prometheus, or anything else with its query API, and the part of its data to read.
type Server struct {
	URL string
	// TokenFile holds a bearer token, if one is needed.
	TokenFile string
	// Since is how far back from Until to read. A zero Until is now.
	Since time.Duration
	Until time.Time
	// Namespace is that of the jobs and the Ray pods. Empty is all.
	Namespace string
}

const (
	day = 24 * time.Hour
	// longestRange is that of a trial.
	longestRange = 365 * day
	// mostSteps bounds the levels of a load. It leaves one for each minute of a week.
	mostSteps = 7 * 24 * 60
)

// reader gathers one Record. After its first error it asks nothing more, and every query comes back empty.
type reader struct {
	ctx       context.Context //nolint:containedctx // A reader lasts for one call.
	client    *client
	namespace string
	// The range is a whole number of steps. A step is whole minutes, which the usual scrape intervals divide.
	from, until time.Time
	step        time.Duration

	record *past.Record
	asked  []*metric
	found  map[*metric]bool
	// remarks go into the Record's Missed, after the metrics.
	remarks []string
	err     error

	spacing spacing
	// scrapedUntil is before until if the scrapes of kube-state-metrics end sooner.
	scrapedUntil time.Time
	names        resourceNames
	// midpoints means that the sums of Ray's histograms are not those of the values. See histogram.
	midpoints bool
}

// Read only queries. What the user can mend is an *input.Error.
func Read(ctx context.Context, server Server) (*past.Record, error) {
	c, err := connect(server)
	err = cmp.Or(err, server.check())
	if err != nil {
		return nil, err
	}
	defer c.close()
	r := newReader(ctx, c, server)
	r.err = c.probe(ctx, r.until)
	queues := r.readQueues()
	r.readPools()
	r.readJobs(queues)
	r.readServe()
	if r.err != nil {
		return nil, r.err
	}
	r.account()
	record := r.record
	if len(record.Jobs)+len(record.Pools)+len(record.Loads)+len(record.Handlers) == 0 {
		return nil, r.nothingFound()
	}
	return record, nil
}

func (s Server) check() error {
	switch {
	case s.Since <= 0 || s.Since > longestRange:
		return input.Errorf("--since must be more than 0 and at most 365d").WithMend("give one such as --since 7d")
	case s.Namespace != "" && len(validation.IsDNS1123Label(s.Namespace)) > 0:
		return input.Errorf("%q is no name of a namespace", s.Namespace).WithMend("give one name after -n, or leave -n out to read all")
	}
	return nil
}

func newReader(ctx context.Context, c *client, server Server) *reader {
	until := cmp.Or(server.Until, time.Now()).Truncate(time.Second).UTC()
	step := roundUp(server.Since, mostSteps*time.Minute) / mostSteps
	return &reader{
		ctx: ctx, client: c, namespace: server.Namespace, from: until.Add(-roundUp(server.Since, step)), until: until, step: step,
		record: &past.Record{Source: c.name}, found: map[*metric]bool{}, names: resourceNames{}, scrapedUntil: until,
	}
}

func roundUp(d, unit time.Duration) time.Duration { return (d + unit - 1).Truncate(unit) }

func (r *reader) remark(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if !slices.Contains(r.remarks, text) {
		r.remarks = append(r.remarks, text)
	}
}

// account says what was taken from each metric that was asked for, or what is lacking without it.
func (r *reader) account() {
	for _, m := range r.asked {
		switch {
		case r.found[m]:
			r.record.Taken = append(r.record.Taken, m.name+": "+m.gives)
		case m.mend != "":
			r.record.Missed = append(r.record.Missed, fmt.Sprintf("%s, for %s: %s", m.name, m.gives, m.mend))
		}
	}
	r.record.Missed = append(r.record.Missed, r.remarks...)
}

func (r *reader) nothingFound() error {
	where := ""
	if r.namespace != "" {
		where = " in the namespace " + r.namespace
	}
	return input.Errorf("%s has no nodes, finished jobs or Serve requests%s from %s to %s",
		r.client.name, where, r.from.Format(time.RFC3339), r.until.Format(time.RFC3339)).
		WithMend("widen --since, or name the Prometheus that scrapes kube-state-metrics and Ray's pods")
}
