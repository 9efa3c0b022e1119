// Bench measures the figures of docs/performance.md, each beside what it is compared with, and prints them as a table.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"runtime"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
)

func main() {
	only := flag.String("only", "", "measure only the rows whose names match this `PATTERN`")
	child := flag.String("job", "", "run one job, given as `JSON`, and print its timing")
	profile := flag.String("cpuprofile", "", "with -job, write a CPU profile to `FILE`")
	flag.Parse()
	log.SetFlags(0)
	klog.SetLogger(logr.Discard())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	if *child != "" {
		// The command has the same ballast.
		defer runtime.KeepAlive(make([]byte, 32<<20))
		if err := runJob(ctx, *child, *profile); err != nil {
			log.Fatal(err)
		}
		return
	}
	pattern, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| Work | raysim | Beside | Result | Aim |\n|---|---|---|---|---|")
	failed := false
	for _, r := range rows {
		if ctx.Err() != nil || !pattern.MatchString(r.work) {
			continue
		}
		m := &meter{}
		if own, other, result := r.measure(m); m.err == nil {
			fmt.Printf("| %s | %s | %s | %s | %s |\n", r.work, own, other, result, r.aim)
		} else {
			failed = true
			log.Printf("%s: %v", r.work, m.err)
		}
	}
	if failed {
		log.Fatal("some rows were not measured")
	}
}

func runJob(ctx context.Context, text, profile string) error {
	var j job
	if err := json.Unmarshal([]byte(text), &j); err != nil {
		return err
	}
	t, err := j.run(ctx, profile)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(t)
}
