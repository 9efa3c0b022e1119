// Bench measures the figures of docs/performance.md, each beside what it is compared with, and prints them as tables.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"

	_ "github.com/raysim/raysim/internal/ballast" // The command has it too.
	"github.com/raysim/raysim/internal/cluster/lab"
)

func main() {
	only := flag.String("only", "", "measure only the rows whose names match this `PATTERN`")
	child := flag.String("job", "", "run one job, given as `JSON`, and print its timing")
	var wanted profiles
	flag.StringVar(&wanted.cpu, "cpuprofile", "", "with -job, write a CPU profile to `FILE`")
	flag.StringVar(&wanted.memory, "memprofile", "", "with -job, write to `FILE` a profile of the memory that one more trial holds at its end")
	flag.Parse()
	lab.Main("bench", func(ctx context.Context) error {
		if *child != "" {
			return runJob(ctx, *child, wanted)
		}
		return printTables(ctx, *only)
	})
}

func printTables(ctx context.Context, only string) error {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	growth, err := growthRows()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "raysim-bench")
	if err != nil {
		return err
	}
	err = printTable(ctx, "| Work | raysim | Beside | Result |", speedRows, pattern, scratch)
	fmt.Println()
	err = errors.Join(err, printTable(ctx, "| Work | Usual size | Ten times that | Growth in time, memory |", growth, pattern, scratch))
	return errors.Join(err, os.RemoveAll(scratch))
}

func printTable(ctx context.Context, header string, rows []row, only *regexp.Regexp, scratch string) (err error) {
	fmt.Println(header + "\n|---|---|---|---|")
	for _, r := range rows {
		if ctx.Err() != nil || !only.MatchString(r.work) {
			continue
		}
		m := &meter{scratch: scratch}
		first, second, result := r.measure(m)
		if m.err != nil {
			err = errors.Join(err, fmt.Errorf("%s was not measured: %w", r.work, m.err))
			continue
		}
		fmt.Printf("| %s | %s | %s | %s |\n", r.work, first, second, result)
	}
	return err
}

func runJob(ctx context.Context, text string, wanted profiles) error {
	var j job
	err := json.Unmarshal([]byte(text), &j)
	if err != nil {
		return err
	}
	t, err := j.run(ctx, wanted)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(t)
}
