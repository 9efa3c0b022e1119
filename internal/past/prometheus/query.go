package prometheus

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/input"
)

const (
	// longestPage is how much is asked for at once, until a server finds that too much.
	longestPage = day
	// mostTimeouts bounds the wait for a server that has stopped answering.
	mostTimeouts = 4
	// lookback is how long Prometheus shows a series that is no longer scraped.
	lookback = 5 * time.Minute
	// namesAtOnce bounds a query's length.
	namesAtOnce = 100
	// exported goes before a series' own label if the scrape has one of that name.
	exported = "exported_"
)

// query selects some series of a metric. Those that agree on the labels in by are one series, scraped twice or by way of another pod.
type query struct {
	metric *metric
	// suffix picks a part of a histogram.
	suffix   string
	matchers []string
	by       []model.LabelName
}

func (m *metric) by(labels ...model.LabelName) query { return query{metric: m, by: labels} }

func (q query) part(suffix string) query {
	q.suffix = suffix
	return q
}

// where keeps the series whose label has one of the values.
func (q query) where(label model.LabelName, values ...string) query {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = regexp.QuoteMeta(value)
	}
	q.matchers = append(slices.Clip(q.matchers), fmt.Sprintf("%s=~%q", label, strings.Join(quoted, "|")))
	return q
}

func (q query) selector() string {
	if q.metric.pattern == "" {
		return q.metric.name + q.suffix + "{" + strings.Join(q.matchers, ",") + "}"
	}
	return "{" + strings.Join(append([]string{fmt.Sprintf("__name__=~%q", q.metric.pattern+q.suffix)}, q.matchers...), ",") + "}"
}

// merged has the server make one series of duplicates, as far as it can.
func (q query) merged(aggregation, expression string) string {
	var labels []string
	for _, label := range q.by {
		labels = append(labels, string(label), exported+string(label))
	}
	return fmt.Sprintf("%s by (%s) (%s)", aggregation, strings.Join(labels, ","), expression)
}

func (q query) over(window time.Duration) string {
	return fmt.Sprintf("%s[%s]", q.selector(), model.Duration(window))
}

// scoped narrows a query to the namespace, wherever the scrape has put that label. Ray's series have none unless it adds one.
func (r *reader) scoped(q query) []query {
	if r.namespace == "" || q.metric.clusterWide {
		return []query{q}
	}
	return []query{q.where("namespace", r.namespace, "").where(exported+"namespace", ""), q.where(exported+"namespace", r.namespace)}
}

// series has its samples of one page, in order.
type series struct {
	labels  model.LabelSet
	samples []model.SamplePair
}

func (s series) get(label model.LabelName) string { return string(s.labels[label]) }

func (s series) value() float64 { return float64(s.samples[len(s.samples)-1].Value) }

// peaks gives each series once for each page, with its highest value there. No series is missed, however short its life.
func (r *reader) peaks(q query) iter.Seq[series] { return r.extremes(q, "max") }

func (r *reader) lows(q query) iter.Seq[series] { return r.extremes(q, "min") }

func (r *reader) extremes(q query, which string) iter.Seq[series] {
	return r.pages(q, r.step, func(q query, from, to time.Time) (string, v1.Range) {
		return q.merged(which, which+"_over_time("+q.over(to.Sub(from))+")"), v1.Range{End: to}
	})
}

// present gives the value of each series at each step at which it existed.
func (r *reader) present(q query) iter.Seq[series] {
	return r.pages(q, r.step, func(q query, from, to time.Time) (string, v1.Range) {
		return q.merged("max", q.selector()), v1.Range{Start: from.Add(r.step), End: to, Step: r.step}
	})
}

// latest gives the last value within each step. A step without a scrape has none.
func (r *reader) latest(q query, step time.Duration) iter.Seq[series] {
	return r.pages(q, step, func(q query, from, to time.Time) (string, v1.Range) {
		return q.merged("max", "last_over_time("+q.over(step)+")"), v1.Range{Start: from.Add(step), End: to, Step: step}
	})
}

// means gives the mean within each step.
func (r *reader) means(q query) iter.Seq[series] {
	return r.pages(q, r.step, func(q query, from, to time.Time) (string, v1.Range) {
		return q.merged("avg", "avg_over_time("+q.over(r.step)+")"), v1.Range{Start: from.Add(r.step), End: to, Step: r.step}
	})
}

// scrapes gives every sample, and so is only for few series.
func (r *reader) scrapes(q query) iter.Seq[series] {
	return r.pages(q, r.step, func(q query, from, to time.Time) (string, v1.Range) {
		return q.over(to.Sub(from)), v1.Range{End: to}
	})
}

// scrapesOf gives every sample of the series whose label has one of the values.
func (r *reader) scrapesOf(q query, label model.LabelName, values []string) iter.Seq[series] {
	return func(yield func(series) bool) {
		for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(values))), namesAtOnce) {
			for s := range r.scrapes(q.where(label, some...)) {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// phrase puts a query for the time after from, up to and with to.
type phrase func(q query, from, to time.Time) (string, v1.Range)

// pages goes through the range from its start, and holds one page at a time. A page that is too much for either side is halved, and
// one that was empty is doubled.
func (r *reader) pages(q query, step time.Duration, put phrase) iter.Seq[series] {
	if !slices.Contains(r.asked, q.metric) {
		r.asked = append(r.asked, q.metric)
	}
	return func(yield func(series) bool) {
		longest := roundUp(longestPage, step)
		length, timeouts := longest, 0
		for from := r.until.Add(-roundUp(r.until.Sub(r.from), step)); from.Before(r.until) && r.err == nil; {
			length = min(length, r.until.Sub(from))
			page, err := r.page(q, from, from.Add(length), put)
			if errors.Is(err, errTooSlow) {
				timeouts++
			}
			if length > step && (errors.Is(err, errTooMuch) || errors.Is(err, errTooSlow) && timeouts < mostTimeouts) {
				length = roundUp(length/2, step)
				continue
			}
			r.err, from = r.explain(q, err), from.Add(length)
			if len(page) == 0 && timeouts == 0 {
				length = min(2*length, longest)
			}
			for _, s := range page {
				r.found[q.metric] = true
				if !yield(s) {
					return
				}
			}
		}
	}
}

func (r *reader) explain(q query, err error) error {
	if _, said := errors.AsType[*input.Error](err); err == nil || said || r.ctx.Err() != nil {
		return err
	}
	failed := input.Errorf("%s gives no answer on %s: %v", r.client.name, q.metric.name, err)
	if errors.Is(err, errTooMuch) || errors.Is(err, errTooSlow) {
		return failed.WithMend("name one namespace with -n, or shorten --since")
	}
	return failed.WithMend("try again when the server is well")
}

var errNullSeries = errors.New("a series in it is null")

func (r *reader) page(q query, from, to time.Time, put phrase) ([]series, error) {
	var streams model.Matrix
	for _, q := range r.scoped(q) {
		expression, span := put(q, from, to)
		value, warnings, err := r.client.ask(r.ctx, expression, span)
		if err != nil {
			return nil, err
		}
		for _, warning := range warnings {
			r.remark("some data may be lacking: the server warns %s", r.client.quote(warning))
		}
		switch value := value.(type) {
		case model.Matrix:
			if slices.Contains(value, nil) {
				return nil, errNullSeries
			}
			streams = append(streams, value...)
		case model.Vector:
			if slices.Contains(value, nil) {
				return nil, errNullSeries
			}
			for _, s := range value {
				streams = append(streams,
					&model.SampleStream{Metric: s.Metric, Values: []model.SamplePair{{Timestamp: s.Timestamp, Value: s.Value}}})
			}
		}
	}
	return merge(streams, q.by), nil
}

// merge gives each label its own name back, and makes one series of those that then agree. The order is that of the labels.
func merge(streams model.Matrix, by []model.LabelName) (merged []series) {
	byLabels := map[string]series{}
	for _, stream := range streams {
		labels := model.LabelSet{}
		for _, label := range by {
			labels[label] = cmp.Or(stream.Metric[exported+label], stream.Metric[label])
		}
		key := labels.String()
		byLabels[key] = series{labels, append(byLabels[key].samples, stream.Values...)}
	}
	for _, key := range slices.Sorted(maps.Keys(byLabels)) {
		s := byLabels[key]
		s.samples = slices.DeleteFunc(s.samples, func(p model.SamplePair) bool {
			return math.IsNaN(float64(p.Value)) || math.IsInf(float64(p.Value), 0)
		})
		slices.SortFunc(s.samples, func(a, b model.SamplePair) int {
			return cmp.Or(cmp.Compare(a.Timestamp, b.Timestamp), cmp.Compare(b.Value, a.Value))
		})
		s.samples = slices.CompactFunc(s.samples, func(a, b model.SamplePair) bool { return a.Timestamp == b.Timestamp })
		if len(s.samples) > 0 {
			merged = append(merged, s)
		}
	}
	return merged
}
