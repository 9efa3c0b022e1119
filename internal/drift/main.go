// Command drift records what real Argo CD and Flux do about an object that is changed behind their backs.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os/exec"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/output"
)

func main() {
	path := flag.String("in", "internal/drift/testdata/recordings.yaml", "the `file` of the recordings, which are all played anew")
	flag.Parse()
	lab.Main("drift", func(ctx context.Context) error { return run(ctx, *path) })
}

func run(ctx context.Context, path string) error {
	recordings, err := readRecordings(path)
	if err != nil {
		return err
	}
	err = useOwnNetwork()
	if err != nil {
		return err
	}
	byVersion := map[string][]*recording{}
	for _, r := range recordings {
		byVersion[r.kubeRay().Version] = append(byVersion[r.kubeRay().Version], r)
	}
	for _, some := range byVersion {
		err := record(ctx, some)
		if err != nil {
			return err
		}
	}
	return output.WriteYAML(path, recordings)
}

// record takes recordings of one version of KubeRay.
func record(ctx context.Context, recordings []*recording) error {
	b, err := startBench(ctx, recordings[0].kubeRay())
	if err != nil {
		return err
	}
	defer b.Close()
	group, ctx := errgroup.WithContext(ctx)
	// More at once would be slower for want of CPU.
	group.SetLimit(4)
	for i, r := range recordings {
		group.Go(func() error {
			err := b.play(ctx, r, fmt.Sprint("case-", i))
			if err != nil {
				return fmt.Errorf("%s: %w", r.Name, err)
			}
			return nil
		})
	}
	return group.Wait()
}

// useOwnNetwork is for Argo CD's controller, which cannot be told to listen on loopback alone.
func useOwnNetwork() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		return errors.New("it needs a network namespace of its own: run `make drift`")
	}
	return exec.Command("ip", "link", "set", "lo", "up").Run()
}
