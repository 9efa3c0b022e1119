// Soak plays generated scenarios on all cores with the invariants on, and keeps each one that breaks the simulator.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/sim"
)

// oneIn is how rarely a scenario is played twice.
const oneIn = 20

type soak struct {
	player
	// first and count give the seeds. A count of 0 has no end.
	first, count uint64
	keepIn       string
	log          io.Writer
}

func main() {
	s := soak{player: player{simulator: sim.NewTarget}, log: os.Stdout}
	lasts := flag.Duration("for", time.Minute, "how long to go on")
	flag.Uint64Var(&s.first, "seed", 1, "the first `seed`; the others count up from it")
	flag.Uint64Var(&s.count, "count", 0, "stop after so many scenarios")
	flag.StringVar(&s.keepIn, "keep", "soak-failures", "the `folder` for the scenarios that fail")
	flag.DurationVar(&s.patience, "patience", time.Minute, "how long a scenario may take before it is said to hang")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithTimeout(ctx, *lasts)
	sum := s.run(ctx)
	cancel()
	stop()
	sum.print(os.Stdout, s.first)
	if sum.faults > 0 {
		log.Fatalf("%d scenarios broke the simulator. They are in %s; `go run ./internal/soak -seed SEED -count 1` plays one again.",
			sum.faults, s.keepIn)
	}
}

// run finishes the scenarios that have begun when ctx ends.
func (s *soak) run(ctx context.Context) *summary {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	var (
		sum   = &summary{reached: make([]int, len(signs))}
		begun atomic.Uint64
		mu    sync.Mutex
		group sync.WaitGroup
	)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for ctx.Err() == nil {
				nth := begun.Add(1) - 1
				if s.count > 0 && nth >= s.count {
					return
				}
				seed := s.first + nth
				end := s.play(seed, seed%oneIn == 0)
				mu.Lock()
				sum.add(end)
				if end.fault != "" {
					s.keep(end.scenario, seed, end.fault)
				}
				mu.Unlock()
				// It cannot be stopped, and would take the core and the memory of the rest.
				if end.runsOn {
					giveUp()
				}
			}
		})
	}
	group.Wait()
	return sum
}

func (s *soak) keep(scenario check.Scenario, seed uint64, fault string) {
	path := filepath.Join(s.keepIn, fmt.Sprintf("%d.yaml", seed))
	fmt.Fprintf(s.log, "%s: %s\n", path, firstLine(fault))
	err := os.MkdirAll(s.keepIn, 0o750)
	if err == nil {
		err = os.WriteFile(path, fmt.Appendf(nil, "%s%sseed: %d\ntrials: 1\n", commented(fault), scenario, seed), 0o600)
	}
	if err != nil {
		fmt.Fprintln(s.log, err)
	}
}
