package exports

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

var (
	sentRole = newRole("time", "when a request was sent", true,
		`(?:request)?(?:sent|arrival|arrived|queued|received|start|started)`+when,
		`time|timestamp|ts|at|t|date|datetime|timeiso8601|created`+when)
	answeredRole = newRole("answered", "when it was answered", true, `(?:answered|lasttoken|end|ended|finished|completed)`+when)
	latencyRole  = newRole("latency", "its latency", true,
		`(?:e2e|request|total)?latency|(?:response|request)(?:time|duration)|timetaken|rt`, `duration|elapsed|took`)
	statusRole     = newRole("status", "whether it failed", false, `(?:http|response)?(?:status|statuscode|code)`, `success|ok`)
	inputRole      = newRole("input_tokens", "its prompt's tokens", false, counting(spec.InputColumns))
	outputRole     = newRole("output_tokens", "its answer's tokens", false, counting(spec.OutputColumns))
	ttftRole       = newRole("ttft", "its time to the first token", true, `ttft|timetofirsttoken`)
	firstTokenRole = newRole("first_token", "when its first token came", true, `firsttoken`+when)
	tpotRole       = newRole("tpot", "its time for each later token", true, `tpot|timeperoutputtoken`)
)

// counting matches the names of a count, with or without "num" before them.
func counting(names []string) string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = strings.TrimPrefix(input.ColumnKey(name), "num")
	}
	return `(?:num)?(?:` + strings.Join(keys, "|") + `)`
}

// requestSheet is a table with a row for each request.
type requestSheet struct {
	*sheet
	sent, answered, firstToken, latency, status, input, output, ttft, tpot column
	sentAt, answeredAt, firstTokenAt                                       []input.Time
}

// readRequests reads a log. A server stamps a line when it has answered, and such times say so with atEnd.
func (s *sheet) readRequests(atEnd bool) error {
	err := s.checkLength(spec.MaxRequests, "requests")
	if err != nil {
		return err
	}
	r := &requestSheet{sheet: s, sent: s.take(sentRole), latency: s.take(latencyRole), answered: s.take(answeredRole)}
	r.status, r.input, r.output = s.take(statusRole), s.take(inputRole), s.take(outputRole)
	r.ttft, r.firstToken, r.tpot = s.take(ttftRole), s.take(firstTokenRole), s.take(tpotRole)
	if !r.sent.found() && (!r.answered.found() || !r.latency.found()) {
		s.need(sentRole)
	}
	if r.input.found() && !r.output.found() {
		s.need(outputRole)
	}
	if r.output.found() && !r.input.found() {
		s.need(inputRole)
	}
	r.findUnits()
	if s.err != nil {
		return s.err
	}
	times, err := s.times(r.sent, r.answered, r.firstToken)
	if err != nil {
		return err
	}
	r.sentAt, r.answeredAt, r.firstTokenAt = times[0], times[1], times[2]
	if !r.answered.found() {
		s.spreadOverSeconds(r.sentAt)
	}
	var requests []past.Request
	for i, row := range s.Rows {
		request, bad := r.request(i, row)
		if bad != nil {
			s.leaveOut(row, s.unreadable(*bad))
			continue
		}
		if atEnd {
			request.At -= request.Latency
		}
		requests = append(requests, request)
	}
	if len(requests) > 0 {
		load := past.LoadOf(requests)
		load.Unanswered = !r.status.found() && load.Latency.IsZero()
		s.record.Loads = append(s.record.Loads, load)
	}
	return s.err
}

// findUnits knows the formats that fix a unit which their headers leave out, and asks of the others.
func (r *requestSheet) findUnits() {
	has := func(name string) bool {
		column, _ := r.Column(name)
		return column >= 0
	}
	switch {
	case has("hash ids"): // Mooncake
		r.sent.Unit = cmp.Or(r.sent.Unit, "ms")
	case has("responseCode") && r.latency.key == "latency" && has("elapsed"): // JMeter, whose latency ends at the first byte
		r.latency.Index, _ = r.Column("elapsed")
		r.latency.Unit, r.record.Taken = "ms", append(r.record.Taken, "elapsed: in place of Latency")
		r.taken[r.latency.Index] = true
	case r.latency.key == "requesttime": // nginx
		r.latency.Unit = cmp.Or(r.latency.Unit, "s")
	}
	for _, c := range []column{r.latency, r.ttft, r.tpot} {
		bare := slices.IndexFunc(r.Rows, func(row input.Row) bool { return input.IsNumber(c.cell(row)) })
		if c.Unit == "" && bare >= 0 {
			r.ask(r.Rows[bare].Errorf("in which unit is %s, here %s?", r.Header.Cells[c.Index], c.cell(r.Rows[bare])).
				WithMend("say so with %s or %s", r.flag(c.role, c.Index, "ms"), r.flag(c.role, c.Index, "s")))
		}
	}
}

// spreadOverSeconds keeps a clock of whole seconds from making a burst of each.
func (s *sheet) spreadOverSeconds(times []input.Time) {
	if slices.ContainsFunc(times, func(t input.Time) bool { return t.Err == nil && t.At%time.Second != 0 }) {
		return
	}
	within, placed := map[time.Duration]time.Duration{}, map[time.Duration]time.Duration{}
	for _, t := range times {
		within[t.At]++
	}
	if len(within) == len(times) {
		return
	}
	for i, t := range times {
		times[i].At += time.Second * placed[t.At] / within[t.At]
		placed[t.At]++
	}
	s.record.Missed = append(s.record.Missed, "times finer than a second: the requests of each second are spread over it evenly")
}

var (
	succeeded = regexp.MustCompile(`(?i)^(?:true|ok|success\w*|succeeded)$`)
	failed    = regexp.MustCompile(`(?i)^(?:false|err|fail|time.?out|non http)`)
)

// request gives the column that could not be read, if there is one.
func (r *requestSheet) request(i int, row input.Row) (request past.Request, bad *column) {
	length := func(c *column) time.Duration {
		if absent.MatchString(c.cell(row)) {
			return 0
		}
		value, err := r.duration(row, *c)
		if err != nil {
			bad = c
		}
		return value
	}
	count := func(c *column) int {
		const most = 1e9
		if !c.found() {
			return 0
		}
		value, err := r.number(row, c.Index)
		if err != nil || value > most {
			bad = c
		}
		return int(value)
	}
	request = past.Request{Latency: length(&r.latency), TTFT: length(&r.ttft), TPOT: length(&r.tpot)}
	request.InputTokens, request.OutputTokens = count(&r.input), count(&r.output)
	switch {
	case r.sent.found() && r.sentAt[i].Err != nil:
		return request, &r.sent
	case r.sent.found():
		request.At = r.sentAt[i].At
	case r.answeredAt[i].Err != nil:
		return request, &r.answered
	default:
		request.At = r.answeredAt[i].At - request.Latency
	}
	until := func(times []input.Time) time.Duration {
		if times == nil || times[i].Err != nil {
			return 0
		}
		return max(0, times[i].At-request.At)
	}
	request.Latency, request.TTFT = cmp.Or(request.Latency, until(r.answeredAt)), cmp.Or(request.TTFT, until(r.firstTokenAt))
	if later := time.Duration(request.OutputTokens - 1); request.TTFT > 0 && later > 0 {
		request.TPOT = cmp.Or(request.TPOT, max(0, request.Latency-request.TTFT)/later)
		if request.Latency == 0 && request.TPOT > 0 {
			request.Latency = request.TTFT + later*request.TPOT
		}
	}
	cell := r.status.cell(row)
	code, err := strconv.Atoi(cell)
	switch {
	case err == nil:
		request.Failed = code != 1 && !view.ReplyStatus(code).Succeeded()
	case failed.MatchString(cell):
		request.Failed = true
	case !absent.MatchString(cell) && !succeeded.MatchString(cell):
		bad = &r.status
	}
	return request, bad
}
