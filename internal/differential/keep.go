package main

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
)

// suites are the files of recordings, each with the part that leads its scenarios.
var suites = map[string]string{
	"volcano": "Volcano", "fair-sharing": "Kueue's fair sharing", "rayjob": "RayJob", "rayservice": "RayService", "scale-up": "node scale-up",
	"karpenter": "Karpenter", "kai": "KAI", "kubernetes-gangs": "Kubernetes' gangs",
	"kueue-topology": "Kueue's topologies", "kueue-provisioning": "Kueue's provisioning",
}

const suiteSize = 25

// keep files each shrunk disagreement as mended or as known, and rewrites the suites that the entries can fill.
func keep(ctx context.Context, folder string, entries []*entry) (err error) {
	for _, e := range entries {
		if e.Shrunk != nil {
			err = errors.Join(err, keepShrunk(ctx, folder, e.Shrunk))
		}
	}
	for name, part := range suites {
		var agreed []*recording
		for _, e := range entries {
			if e.Gap == nil && e.Parts[0] == part && e.eventful() {
				agreed = append(agreed, &e.recording)
			}
		}
		slices.SortStableFunc(agreed, func(a, b *recording) int { return len(a.scenario().String()) - len(b.scenario().String()) })
		if len(agreed) >= suiteSize {
			err = errors.Join(err, writeYAML(filepath.Join(folder, name+".yaml"), agreed[:suiteSize]...))
		}
	}
	return err
}

// The folders of shrunk recordings.
const mended, known = "mended", "known"

func keepShrunk(ctx context.Context, folder string, r *recording) error {
	standing, err := r.judge(ctx)
	if err != nil {
		return err
	}
	name, from, to := r.fileName(), known, mended
	if standing != nil {
		from, to = mended, known
	}
	return errors.Join(os.RemoveAll(filepath.Join(folder, from, name)), writeYAML(filepath.Join(folder, to, name), r))
}

// fileName tells apart the disagreements of one seed, which may show another once the first is mended.
func (r *recording) fileName() string {
	return fmt.Sprintf("%d-%08x.yaml", r.Seed, crc32.ChecksumIEEE([]byte(r.scenario().String())))
}

// eventful means that at least four steps changed the facts.
func (r *recording) eventful() bool {
	return len(slices.DeleteFunc(slices.Clone(r.Steps[1:]), func(s recordedStep) bool { return s.Then == "" })) >= 4
}
