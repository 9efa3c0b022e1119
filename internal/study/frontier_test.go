package study

import (
	"fmt"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

func TestFrontier(t *testing.T) {
	type tried struct {
		x          string
		cost, wait float64
		cutShort   bool
	}
	for name, test := range map[string]struct {
		candidates []tried
		atLeast    bool
		// want is the stand-in, and then the frontier.
		want string
	}{
		"by the bill": {
			candidates: []tried{{"a", 30, 1, false}, {"b", 10, 9, false}, {"c", 20, 9, false}, {"d", 10, 5, false}}, want: ": a d",
		},
		"more is better":   {candidates: []tried{{"a", 30, 1, false}, {"b", 10, 5, false}, {"c", 20, 9, false}}, atLeast: true, want: ": b c"},
		"an early end":     {candidates: []tried{{"a", 1, 1, true}, {"b", 10, 9, false}, {"c", 20, 5, false}}, want: ": b c"},
		"like bills":       {candidates: []tried{{"2", 100, 5, false}, {"1", 100.5, 9, false}, {"3", 2, 7, true}}, want: "x: 2 1"},
		"no price, times":  {candidates: []tried{{"5m", 0, 5, false}, {"30s", 0, 1, false}}, want: "x: 30s"},
		"no price, sizes":  {candidates: []tried{{"500m", 0, 1, false}, {"2", 0, 5, false}}, want: "x: 500m"},
		"no price, a word": {candidates: []tried{{"1", 0, 5, false}, {"NaN", 0, 1, false}}, want: ":"},
	} {
		s := &metrics.Study{Varied: []string{"x"}}
		for _, c := range test.candidates {
			figure := metrics.NamedFigure{Name: "wait", Median: c.wait, AtMost: new(6.0)}
			if test.atLeast {
				figure.AtMost, figure.AtLeast = nil, figure.AtMost
			}
			candidate := metrics.Candidate{
				Params: map[string]string{"x": c.x}, Trials: metrics.NewTrials(0, 1), CutShort: c.cutShort, Figures: []metrics.NamedFigure{figure},
			}
			if c.cost > 0 {
				candidate.Cost = &c.cost
			}
			s.Candidates = append(s.Candidates, candidate)
		}
		chooseStandIn(s)
		markFrontiers(s)
		got := s.StandIn + ":"
		for _, c := range s.Candidates {
			if c.Frontier && c.Figures[0].Frontier {
				got += " " + c.Params["x"]
			}
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestANumberWithFewValuesIsNoStandIn(t *testing.T) {
	s := &metrics.Study{Varied: []string{"n", "policy"}}
	for _, params := range combinations([]Axis{{"n", []string{"1", "2"}}, {"policy", []string{"a", "b", "c"}}}) {
		s.Candidates = append(s.Candidates, metrics.Candidate{Params: params})
	}
	chooseStandIn(s)
	if s.StandIn != "" {
		t.Errorf("%s stands in for cost", s.StandIn)
	}
}

func TestTheFrontierOfSeveralBoundsFollowsTheTightest(t *testing.T) {
	s := &metrics.Study{}
	for i, medians := range [][2]float64{{50, 200}, {40, 100}, {80, 400}, {20, 300}} {
		figures := []metrics.NamedFigure{
			{Name: "wait", Median: medians[0], AtMost: new(100.0)}, {Name: "rps", Median: medians[1], AtLeast: new(100.0)},
		}
		s.Candidates = append(s.Candidates, metrics.Candidate{Cost: new(float64(i)), Trials: metrics.NewTrials(0, 1), Figures: figures})
	}
	markFrontiers(s)
	for i, want := range []string{"true true true", "false true false", "false false true", "true true false"} {
		if c := s.Candidates[i]; fmt.Sprint(c.Frontier, c.Figures[0].Frontier, c.Figures[1].Frontier) != want {
			t.Errorf("got %+v, want the frontiers %s", c, want)
		}
	}
}

func TestPlanHasCandidatesOnBothSidesOfItsAnswer(t *testing.T) {
	const most = 40
	for needed := range most + 1 {
		planning := sizing("true", spec.NodePool{Name: "a", Max: most, PricePerHour: 1})
		study, err := Plan(t.Context(), planning, runnerOf(func(b Batch, _ uint64) (bool, float64) {
			return countsIn(b)[0] >= needed, 0
		}))
		if err != nil {
			t.Fatal(err)
		}
		var verdicts strings.Builder
		for _, c := range study.Candidates {
			fmt.Fprint(&verdicts, c.Verdict.Status)
		}
		fails, holds := strings.Count(verdicts.String(), "fails"), strings.Count(verdicts.String(), "holds")
		if fails < min(needed, fewestAround) || holds-1 < min(most-needed, fewestAround) {
			t.Errorf("with %d nodes needed, %d candidates fail and %d hold", needed, fails, holds)
		}
	}
}
