package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	_ "github.com/raysim/raysim/internal/ballast" // That is for a small heap.
)

// spareLargeHeaps lets a large heap grow by half between collections, where it would double. It looks after each collection.
func spareLargeHeaps() {
	const large, percent = 512 << 20, 50
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	switch {
	case os.Getenv("GOGC") != "":
	case live[0].Value.Uint64() > large:
		debug.SetGCPercent(percent)
	default:
		runtime.AddCleanup(new(*byte), func(struct{}) { spareLargeHeaps() }, struct{}{})
	}
}
