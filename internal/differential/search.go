package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/raysim/raysim/internal/check"
)

// search brings each seed's entry up to date, on as many labs as there are to be.
func search(ctx context.Context, o options) error {
	seeds, failures := make(chan uint64, len(o.seeds)), make([]error, o.labs)
	for _, seed := range o.seeds {
		seeds <- seed
	}
	close(seeds)
	var labs sync.WaitGroup
	for i := range o.labs {
		labs.Go(func() { failures[i] = work(ctx, o, seeds) })
	}
	labs.Wait()
	return errors.Join(append(failures, ctx.Err())...)
}

func work(ctx context.Context, o options, seeds <-chan uint64) (failures error) {
	const mostInARow = 3
	b, inARow := &bench{}, 0
	defer b.close()
	for seed := range seeds {
		err := b.visit(ctx, o, seed)
		inARow++
		switch {
		case ctx.Err() != nil:
			return failures
		case err == nil:
			inARow = 0
		default:
			fmt.Fprintf(os.Stderr, "seed %d could not be played: %v\n", seed, err)
			failures = errors.Join(failures, fmt.Errorf("seed %d could not be played", seed))
		}
		if inARow == mostInARow {
			break
		}
	}
	return failures
}

func (b *bench) visit(ctx context.Context, o options, seed uint64) error {
	e, err := o.journal.read(seed)
	if e != nil {
		e.Gap, err = e.judge(ctx)
	}
	// A disagreement that has been mended kept the steps after it from being played.
	if err == nil && (e == nil || e.Gap == nil && len(e.Unplayed) > 0) {
		e, err = b.playSeed(ctx, seed, o.lead, e)
	}
	if err != nil {
		return err
	}
	err = o.journal.write(e)
	if err != nil || e.Gap == nil || !o.shrink || e.Noise {
		return err
	}
	return errors.Join(b.shrink(ctx, e), o.journal.write(e))
}

func (b *bench) playSeed(ctx context.Context, seed uint64, lead string, earlier *entry) (*entry, error) {
	s, began := check.GenerateSettling(seed, lead), time.Now()
	if earlier != nil {
		s = earlier.scenario()
		s.Steps = append(s.Steps, earlier.Unplayed...)
	}
	e, err := b.play(ctx, s)
	if err != nil {
		return nil, err
	}
	e.Seed = seed
	if earlier != nil {
		e.Shrunk, e.Restless = earlier.Shrunk, e.Restless+earlier.Restless
	}
	verdict := "agrees\n"
	if e.Gap != nil {
		verdict = "disagrees " + e.Gap.String()
	}
	fmt.Fprintf(os.Stderr, "seed %d (%s, %.0fs) %s", seed, strings.Join(s.Parts, ", "), time.Since(began).Seconds(), verdict)
	return e, nil
}
