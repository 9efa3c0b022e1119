// Backtest plays work on the lab under a real Prometheus, and records what raysim is then told of it. Tests judge the recordings.
//
//	backtest queue DATA FILE SEED [GATE...]   200 jobs under one quota, with those gates of Kueue's turned on
//	backtest serve DATA FILE                  known loads on real Serve
//
// FILE gets the finished objects, and Prometheus's answers to raysim's queries. The folder DATA keeps Prometheus's own files. If it
// holds a whole run, that is only recorded again, which is all that changed queries need.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/cluster/lab"
)

// longest is three times what a run takes.
const longest = 40 * time.Minute

func main() {
	lab.Main("backtest", func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, longest)
		defer cancel()
		return run(ctx, os.Args[1:])
	})
}

func run(ctx context.Context, args []string) error {
	var play func(folder string) error
	switch {
	case len(args) >= 4 && args[0] == "queue":
		seed, err := strconv.ParseUint(args[3], 10, 64)
		if err != nil {
			return err
		}
		play = func(folder string) error { return playQueue(ctx, seed, folder, args[4:]) }
	case len(args) == 3 && args[0] == "serve":
		play = func(folder string) error { return playServe(ctx, folder) }
	default:
		return errors.New("usage: backtest queue DATA FILE SEED [GATE...], or backtest serve DATA FILE")
	}
	folder, err := filepath.Abs(args[1])
	err = cmp.Or(err, lab.CheckMonitor())
	if err != nil {
		return err
	}
	_, err = os.Stat(filepath.Join(folder, untilFile))
	if err != nil {
		err = inTurn(func() error { return os.Mkdir(folder, 0o700) }, func() error { return play(folder) })
	}
	if err != nil {
		return fmt.Errorf("%w; remove %s before another try", err, folder)
	}
	return record(ctx, folder, args[2])
}
