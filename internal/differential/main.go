// Command differential plays generated scenarios on the lab and on the simulator, and compares where they come to rest.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/model"
)

type options struct {
	seeds   seeds
	lead    string
	labs    int
	journal journal
	// shrink, judge and keep are further things to do.
	shrink, judge bool
	keep          string
}

type seeds []uint64

func (s *seeds) String() string { return fmt.Sprint(*s) }

func (s *seeds) Set(text string) error {
	const most = 1_000_000
	for span := range strings.SplitSeq(text, ",") {
		from, to, _ := strings.Cut(span, "-")
		first, firstErr := strconv.ParseUint(from, 10, 63)
		last, lastErr := strconv.ParseUint(cmp.Or(to, from), 10, 63)
		if firstErr != nil || lastErr != nil || last < first || last-first >= most {
			return fmt.Errorf("%q is neither a seed nor a range of at most %d", span, most)
		}
		for seed := first; seed <= last; seed++ {
			*s = append(*s, seed)
		}
	}
	slices.Sort(*s)
	*s = slices.Compact(*s)
	return nil
}

func main() {
	var o options
	flag.Var(&o.seeds, "seeds", "the `seeds` to play, as in 1-100,250")
	flag.Func("lead", "build every scenario around this `part`; give each its own seeds", func(name string) error {
		if !slices.ContainsFunc(check.LabParts(), func(p model.Part) bool { return p.Name == name && p.Leads > 0 }) {
			return errors.New("there is no such part")
		}
		o.lead = name
		return nil
	})
	flag.IntVar(&o.labs, "labs", 1, "how many labs play side by side; each takes about 1 GiB")
	flag.StringVar((*string)(&o.journal), "journal", ".differential", "the `folder` that keeps what was played, so that a run can be resumed")
	flag.BoolVar(&o.shrink, "shrink", true, "shrink each disagreement")
	flag.BoolVar(&o.judge, "judge", false, "play nothing on a lab: hold the simulator against the journal, up to the first disagreement")
	flag.StringVar(&o.keep, "keep", "",
		"write the shrunk disagreements, and the smallest agreements of each suite, as recordings into this `folder`")
	flag.Parse()
	if len(o.seeds) == 0 || o.labs < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	lab.Main("differential", func(ctx context.Context) error { return run(ctx, o) })
}

var errDisagree = errors.New("the simulator and the lab disagree")

func run(ctx context.Context, o options) error {
	if o.judge {
		return judgeJournal(ctx, o)
	}
	failure := search(ctx, o)
	entries, err := o.journal.all(o.seeds)
	if err != nil {
		return err
	}
	agreed := summarize(os.Stdout, entries)
	if o.keep != "" {
		err = keep(ctx, o.keep, entries)
	}
	if !agreed {
		err = errors.Join(err, errDisagree)
	}
	return errors.Join(failure, err)
}

// judgeJournal says how many scenarios it takes to catch the simulator out.
func judgeJournal(ctx context.Context, o options) error {
	entries, err := o.journal.all(o.seeds)
	if err != nil {
		return err
	}
	for i, e := range entries {
		if e.Gap != nil {
			continue
		}
		found, err := e.judge(ctx)
		if err != nil {
			return err
		}
		if found != nil {
			fmt.Printf("scenario %d, seed %d: %v", i+1, e.Seed, found)
			return errDisagree
		}
	}
	fmt.Printf("none of %d scenarios has come to disagree\n", len(entries))
	return nil
}
