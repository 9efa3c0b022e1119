package reports

import (
	"reflect"
	"testing"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

func TestAFaultIsNamedOnceAboveAllThatItStruck(t *testing.T) {
	for name, c := range map[string]struct {
		seedOfTheHead uint64
		blocks        int
	}{"one strike in a trial": {9, 2}, "a stream, which gets a remark": {1, 3}} {
		var p page.Page
		addStrikes(&p, []metrics.Strike{
			{Hit: metrics.Hit{Step: "a:1", Fault: "fail"}, Seeds: []uint64{1, 2, 3}},
			{Hit: metrics.Hit{Step: "a:2", Fault: "drain", Pods: "a worker"}, Seeds: []uint64{1, 2, 3, 4}},
			{Hit: metrics.Hit{Step: "a:1", Fault: "fail", Pods: "the head"}, Seeds: []uint64{c.seedOfTheHead}, Failed: 1},
		})
		want := [][]string{{"fail at a:1", "the head", "1", "1"}, {"", "no pod", "3", "0"}, {"drain at a:2", "a worker", "4", "0"}}
		if len(p.Blocks) != c.blocks || !reflect.DeepEqual(p.Blocks[1].(page.Table).Rows, want) {
			t.Errorf("%s: got %v", name, p.Blocks)
		}
	}
}
