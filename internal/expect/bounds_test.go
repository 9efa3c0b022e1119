package expect

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func TestBounds(t *testing.T) {
	state := &view.State{Pods: view.PodCounts{Pending: 3}, Loads: map[string]*view.Load{
		"a": {Window: view.LoadFigures{RPS: 7}, Total: view.LoadFigures{RPS: 90, P99: 200 * time.Millisecond}},
		"b": {Total: view.LoadFigures{RPS: 40, P99: 500 * time.Millisecond}},
	}}
	for condition, want := range map[string]string{
		"loads.a.total.p99 < duration('0.3s')":                   "loads['a'].total.p99 200 <= 300 milliseconds",
		"0.8 * 500.0 <= loads['a'].rps":                          "loads['a'].rps 7 >= 400 perSecond",
		"pods.pending == 0 && cost < 10":                         "pods.pending 3 <= 0; cost 0 <= 10 money",
		"pods.pending == 2 || elapsed > duration('1h')":          "perhaps pods.pending 3 == 2",
		"queues['x'].waitP95 < duration('1h')":                   "queues['x'].waitP95 none <= 3600 seconds",
		"loads.all(l, loads[l].total.p99 < duration('1s'))":      "most loads[*].total.p99 500 <= 1000 milliseconds",
		"loads.all(l, loads[l].total.rps > 9)":                   "least loads[*].total.rps 40 >= 9 perSecond",
		"loads.all(l, l == 'b' || loads[l].total.rps > 9)":       "",
		"loads.filter(l, l != 'b').all(l, loads[l].rps > 9)":     "",
		"loads.exists(l, loads[l].total.rps > 9)":                "",
		"loads.a.rps > loads.b.rps":                              "",
		"!(pods.pending > 2) && jobs['j'].status == '5s'":        "",
		"cost < 1.0 / 0.0 && size(objects('Pod')) == 2":          "",
		"services.s.newTrafficPercent >= 50 && services.s.ready": "services['s'].newTrafficPercent none >= 0.5 fraction",
	} {
		e, err := Compile(spec.Expression{Text: condition}, []string{"a", "b"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, b := range e.Bounds() {
			value, ok := b.Value(state)
			text := fmt.Sprintln(map[bool]string{false: "perhaps"}[b.Required], b.Figure(), map[bool]any{true: value, false: "none"}[ok],
				[]string{Exactly: "==", AtMost: "<=", AtLeast: ">="}[b.Side], b.Limit, b.Unit)
			got = append(got, strings.TrimSpace(text))
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s: got %q, want %q", condition, got, want)
		}
	}
}
