package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

func TestADetailHasTheFaultsAndTheFailingObject(t *testing.T) {
	data, _ := mustExit(t, exitFails, "", "run testdata/struck.yaml --details -o json")
	d := decoded[metrics.Result](t, data).Details[0]
	var faults []string
	for _, f := range d.Faults {
		faults = append(faults, f.Fault+" "+strings.Fields(f.Struck)[0])
	}
	if want := []string{"drain Node", "drain Node", "delete a", "reclaim Node", "fail Node"}; !slices.Equal(faults, want) {
		t.Errorf("got the faults %+v, want %q", d.Faults, want)
	}
	if !slices.Equal(d.About, []string{"Deployment web"}) {
		t.Errorf("the failure is about %q", d.About)
	}
	pods := 0
	for _, e := range d.Events {
		if name, isPod := strings.CutPrefix(e.Object, "Pod "); isPod {
			pods++
			if e.Owner != "Deployment "+strings.Split(name, "-")[0] {
				t.Errorf("%s belongs to %q", e.Object, e.Owner)
			}
		}
	}
	bill := d.Series[slices.IndexFunc(d.Series, func(s metrics.Series) bool { return s.Metric == metrics.Bill })]
	if pods == 0 || !slices.Equal(bill.Thresholds, []float64{50}) || bill.Values[len(bill.Values)-1] != 4 {
		t.Errorf("got %d events of pods, and the bill %+v", pods, bill)
	}
}

func TestAQueuesFailureOpensOnTheJobThatWaitedLongest(t *testing.T) {
	page, _ := mustExit(t, exitFails, "", "run testdata/study/queue.yaml --set quota=1 -o html")
	if want := "events of ClusterQueue team, Job jobs-7, out of"; !strings.Contains(page, want) {
		t.Errorf("no %q in the page", want)
	}
}
