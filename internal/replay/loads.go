package replay

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
)

// load is a recorded one, and where it goes in the scenario.
type load struct {
	past.Load
	from    *past.Record
	name    string
	service *spec.Manifest
	app     *serveconfig.Application
}

// mostRequests is what one trial plays in some minutes.
const mostRequests = 200_000_000

func (r *replay) replayLoads(ctx context.Context) error {
	sent := 0.0
	for i, l := range r.loads {
		l.name, sent = past.LoadName(i, len(r.loads), l.Application), sent+l.Sent
		if slices.ContainsFunc(r.loads[:i], func(other *load) bool { return other.name == l.name }) {
			l.name = numbered(l.name, i)
		}
		l.service, l.app = r.applicationFor(l)
		at := input.Position{File: l.from.Source}
		switch {
		case len(l.Requests) > spec.MaxRequests:
			return at.Errorf("%d requests are past the limit of 2 million in a log", len(l.Requests)).WithMend("export a shorter time")
		case sent > mostRequests:
			return at.Errorf("the loads are past the limit of 200 million requests in a replay").
				WithMend("take a shorter time, as with --since 1d")
		case l.Duration > spec.MaxElapsed:
			return at.Errorf("the load lasts past the limit of 365 days").
				WithMend("give the unit of its times, as in --column time=COLUMN:ms")
		case l.app == nil && l.Application != "":
			r.assume("the load of %s is left out, since no RayService has an application of that name", l.Application)
		}
	}
	r.loads = slices.DeleteFunc(r.loads, func(l *load) bool { return l.app == nil })
	if len(r.loads) == 0 {
		return r.service().Errorf("%s has no application that takes the recorded requests", r.service()).
			WithMend("give the RayService that served them, with a route_prefix; or give none, and one stands in")
	}
	fitted, err := r.timeHandlers(ctx)
	for _, l := range r.loads {
		r.record(l.Figures(l.name), fitted...)
	}
	return err
}

// loadSteps plays the applications of one source side by side, as they ran, and separate runs one after another.
func (r *replay) loadSteps() (steps []string) {
	for _, l := range r.loads {
		up := fmt.Sprintf("- expect: {that: %q, within: 1h}", fmt.Sprintf("services['%s'].healthy", serviceName(l.service)))
		if !slices.Contains(steps, up) {
			steps = append(steps, up)
		}
	}
	var waits, checks []string
	for _, l := range r.loads {
		fields := r.loadFields(l)
		if l.Application != "" && len(r.loads) > 1 {
			fields, waits = append(fields, "background: true"), append(waits, "- await: "+l.name)
		}
		steps = slices.Concat(steps, []string{"- load:"}, output.Indented(4, fields...))
		// The margin is for chance.
		bound := min(0.999, 1.25*l.FailedShare()+0.01)
		checks = append(checks,
			fmt.Sprintf(`- expect: "loads['%s'].total.errorShare <= %s"`, l.name, strconv.FormatFloat(bound, 'f', 3, 64)))
	}
	if len(r.loads) > 0 {
		checks = append(checks, "# To ask what if, change the service or the load, and say what must hold:",
			fmt.Sprintf("# - expect: loads['%s'].total.p99 < duration('1s')", r.loads[0].name))
	}
	return slices.Concat(steps, waits, checks)
}

func serviceName(m *spec.Manifest) string { return strings.TrimPrefix(m.Key.String(), "default/") }

func (r *replay) loadFields(l *load) []string {
	fields := []string{"name: " + strconv.Quote(l.name), "service: " + strconv.Quote(serviceName(l.service))}
	if l.app.RoutePrefix != "/" {
		fields = append(fields, "path: "+strconv.Quote(l.app.RoutePrefix))
	}
	if models := l.app.Models(); len(models) > 1 {
		fields = append(fields, "model: "+strconv.Quote(models[0].LLM.Model))
	}
	switch {
	case l.Requests != nil:
		fields = append(fields, "requests: "+r.attach(l.name+"-requests.csv", requestsTable(&l.Load, false)))
	case l.Closed:
		fields = append(fields, "users: "+r.level(l))
	case l.Even:
		fields = append(fields, "rate: "+r.level(l))
	default:
		fields = append(fields, "rate: {poisson: "+r.level(l)+"}")
	}
	if think := l.Think(); !think.IsZero() {
		fields = append(fields, "think: "+spec.DelayText(think))
	}
	if l.Counted {
		fields = append(fields, fmt.Sprint("count: ", int(l.Sent)))
	} else if l.Requests == nil {
		fields = append(fields, "duration: "+max(l.Duration.Round(time.Millisecond), time.Millisecond).String())
	}
	if l.Requests == nil && l.HasTokens() {
		fields = append(fields, fmt.Sprintf("tokens: {input: %s, output: %s}", tokens(l.InputTokens), tokens(l.OutputTokens)))
	}
	// The real client was elsewhere, and what it cost is in the recorded times.
	return append(fields, "timeout: "+l.Timeout().String(), "client: {cpu: 0s}")
}

// level is a number if it never changed, and else a table.
func (r *replay) level(l *load) string {
	levels := slices.CompactFunc(slices.Clone(l.Levels), func(a, b past.Level) bool { return a.Value == b.Value })
	switch len(levels) {
	case 0:
		return ""
	case 1:
		return short(levels[0].Value)
	}
	header := []string{"time (s)", "rate"}
	if l.Closed {
		header[1] = "users"
	}
	text := table(header, levels, func(level past.Level) []string { return []string{inSeconds(level.At), short(level.Value)} })
	return "{csv: " + r.attach(l.name+"-"+header[1]+".csv", text) + "}"
}

func tokens(lengths past.Spread) string {
	if low, high := lengths.At(0), lengths.At(1); high > low {
		return fmt.Sprintf("{uniform: [%s, %s]}", short(max(1, low)), short(max(1, high)))
	}
	median, p95 := lengths.LogNormal()
	if math.Round(p95) == math.Round(median) {
		return short(max(1, median))
	}
	return fmt.Sprintf("{lognormal: {median: %s, p95: %s}}", short(max(1, median)), short(max(1, p95)))
}

// requestsTable is a log to replay or, with the times that were measured, an engine's measurements.
func requestsTable(l *past.Load, measured bool) []byte {
	header, hasTokens := []string{"time (s)"}, l.HasTokens()
	if hasTokens {
		header = append(header, "input_tokens", "output_tokens")
	}
	if measured {
		header = append(header, "ttft_ms", "tpot_ms")
	}
	return table(header, l.Requests, func(request past.Request) []string {
		cells := []string{inSeconds(request.At)}
		if hasTokens {
			cells = append(cells, strconv.Itoa(max(1, request.InputTokens)), strconv.Itoa(max(1, request.OutputTokens)))
		}
		switch {
		case !measured:
			return cells
		case request.Failed || request.TTFT == 0:
			return append(cells, "", "")
		}
		return append(cells, inMilliseconds(request.TTFT), inMilliseconds(request.TPOT))
	})
}

// inMilliseconds leaves a cell empty for what was not measured.
func inMilliseconds(d time.Duration) string {
	if d == 0 {
		return ""
	}
	return inSeconds(1000 * d)
}
