package metrics

import (
	"cmp"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Scope is the kind of thing that a metric describes.
type Scope string

// The scopes of metrics.
const (
	ScopeTrial    Scope = "trial"
	ScopeStep     Scope = "step"
	ScopeCluster  Scope = "cluster"
	ScopeQueue    Scope = "queue"
	ScopePriority Scope = "priority"
	ScopePool     Scope = "pool"
	ScopeService  Scope = "service"
	ScopeTraining Scope = "training"
	ScopeLoad     Scope = "load"
	ScopeJob      Scope = "job"
	ScopeResource Scope = "resource"
)

// Unit is what a metric is counted in. The empty Unit is a plain count.
type Unit string

// The units of metrics.
const (
	Seconds      Unit = "seconds"
	Milliseconds Unit = "milliseconds"
	PerSecond    Unit = "perSecond"
	Fraction     Unit = "fraction"
	Hours        Unit = "hours"
	Money        Unit = "money"
)

// The names of the metrics that Result.Loads is drawn from.
const (
	LoadRPS        = "rps"
	LoadP50        = "p50Ms"
	LoadP99        = "p99Ms"
	LoadErrorShare = "errorShare"
	LoadMean       = "meanMs"

	// Only a load with tokens has these.
	LoadTTFTMean        = "ttftMeanMs"
	LoadTTFTP50         = "ttftP50Ms"
	LoadTTFTP99         = "ttftP99Ms"
	LoadTPOTMean        = "tpotMeanMs"
	LoadTPOTP50         = "tpotP50Ms"
	LoadTPOTP99         = "tpotP99Ms"
	LoadTokensPerSecond = "tokensPerSecond"
)

// Metric identifies a quantity, such as the "waitP95" of the queue "team-a".
type Metric struct {
	Scope   Scope  `json:"scope"`
	Subject string `json:"subject,omitempty"`
	Name    string `json:"name"`
	Unit    Unit   `json:"unit,omitempty"`
}

func (m Metric) compare(o Metric) int {
	return cmp.Or(cmp.Compare(m.Scope, o.Scope), cmp.Compare(m.Subject, o.Subject), cmp.Compare(m.Name, o.Name))
}

// Measurement is a metric's value in one trial.
type Measurement struct {
	Metric
	Value float64
}

// maxSamples keeps a result's size flat; a median of this many trials is settled to well within the model's own error.
const maxSamples = 1000

// Figure sums up a metric over the first 1,000 trials that measured it.
type Figure struct {
	Metric
	Median float64 `json:"median"`
	Mean   float64 `json:"mean"`
	P5     float64 `json:"p5"`
	P95    float64 `json:"p95"`
	// Samples holds each of those trials' value by its seed.
	Samples map[uint64]float64 `json:"samples"`
	// Repeats holds the values of later trials with one of those seeds, which only merged real runs have.
	Repeats map[uint64][]float64 `json:"repeats,omitempty"`
}

// Values lists the value of every trial, the least first.
func (f Figure) Values() []float64 {
	values := slices.Collect(maps.Values(f.Samples))
	for _, more := range f.Repeats {
		values = append(values, more...)
	}
	slices.Sort(values)
	return values
}

func newFigure(metric Metric, samples map[uint64]float64) Figure {
	f := Figure{Metric: metric, Samples: samples}
	f.sumUp()
	return f
}

func (f *Figure) sumUp() {
	values := f.Values()
	f.Median, f.Mean = Median(values), stat.Mean(values, nil)
	f.P5, f.P95 = stat.Quantile(0.05, stat.Empirical, values, nil), stat.Quantile(0.95, stat.Empirical, values, nil)
}

// Median is that of one or more values, in any order.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func loadsOf(figures []Figure) map[string]Load {
	loads := map[string]Load{}
	for _, f := range figures {
		if f.Scope != ScopeLoad {
			continue
		}
		load := loads[f.Subject]
		if field := load.fields()[f.Name]; field != nil {
			*field = f.Median
		}
		loads[f.Subject] = load
	}
	return loads
}

func (l *Load) fields() map[string]*float64 {
	return map[string]*float64{
		LoadRPS: &l.RPS, LoadMean: &l.MeanMs, LoadP50: &l.P50Ms, LoadP99: &l.P99Ms, LoadErrorShare: &l.ErrorShare,
		LoadTTFTMean: &l.TTFTMeanMs, LoadTTFTP50: &l.TTFTP50Ms, LoadTTFTP99: &l.TTFTP99Ms,
		LoadTPOTMean: &l.TPOTMeanMs, LoadTPOTP50: &l.TPOTP50Ms, LoadTPOTP99: &l.TPOTP99Ms, LoadTokensPerSecond: &l.TokensPerSecond,
	}
}
