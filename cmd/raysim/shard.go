package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
)

// shardFlag is --shard. Without it, Shard is nil.
type shardFlag struct{ Shard *metrics.Shard }

func addShardFlag(cmd *cobra.Command) *shardFlag {
	f := &shardFlag{}
	cmd.Flags().Var(f, "shard", "play only this share, and write JSON for raysim report; I is from 1, or INDEX+1 for an index from 0")
	return f
}

var writtenShard = regexp.MustCompile(`^(\d{1,9})(\+1)?/(\d{1,9})$`)

func (*shardFlag) Type() string   { return "I/N" }
func (*shardFlag) String() string { return "" }

func (f *shardFlag) Set(value string) error {
	parts := writtenShard.FindStringSubmatch(value)
	if parts == nil {
		return input.Errorf("this is not a share").WithMend("write it like 2/8")
	}
	index, _ := strconv.Atoi(parts[1]) // The pattern allows only numbers.
	count, _ := strconv.Atoi(parts[3])
	if parts[2] != "" {
		index++
	}
	switch {
	case count < 1 || count > saved.MaxShards:
		return input.Errorf("%d shards are outside the limits", count).WithMend("use from 1 to %d", saved.MaxShards)
	case index == 0:
		return input.Errorf("shards count from 1").WithMend("where an index starts at 0, write INDEX+1/%d, as in 0+1/%[1]d", count)
	case index > count:
		return input.Errorf("there is no shard %d of %d", index, count).WithMend("write from 1/%d to %[1]d/%[1]d", count)
	}
	f.Shard = &metrics.Shard{Index: index, Count: count, Settings: map[string]string{}}
	return nil
}

// check refuses the flags that need a verdict or all of the work, and the formats that show one.
func (f *shardFlag) check(cmd *cobra.Command, to *formatFlag, whole ...string) error {
	if f.Shard == nil {
		return nil
	}
	for _, name := range whole {
		if flag := cmd.Flags().Lookup(name); flag.Value.String() != flag.DefValue {
			return input.Errorf("--%s needs the whole of the work, and --shard plays only a share", name).WithMend("remove one of them")
		}
	}
	if format := to.otherThan(reports.FormatJSON, reports.FormatText); format != "" {
		return input.Errorf("a shard has no verdict to write as %s", format).
			WithMend("write it as json, and give -o %s to `raysim report`", format)
	}
	return nil
}

// agreeOn keeps the values of the flags that decide the work. The seed may be the scenario's, whether it is written or not.
func (f *shardFlag) agreeOn(cmd *cobra.Command, seed uint64, names ...string) {
	if f.Shard == nil {
		return
	}
	f.Shard.Settings["--seed"] = fmt.Sprint(seed)
	for _, name := range slices.Concat([]string{"trials", "max-flake-rate"}, names) {
		if flag := cmd.Flags().Lookup(name); flag.Value.String() != flag.DefValue {
			f.Shard.Settings["--"+name] = flag.Value.String()
		}
	}
}

// writeShard ends a command that has played a share. Incomplete says why that broke, if it did.
func writeShard[T any](to *formatFlag, shard *metrics.Shard, share *T, played, incomplete string) error {
	files := filesOf(to.cmd)
	secret.HideIn(files.secrets, share)
	write := func(w io.Writer, format reports.Format) error {
		if format == reports.FormatJSON {
			return output.JSON(w, share)
		}
		_, err := fmt.Fprintf(w, "Played %s: %s. `raysim report` judges the JSON of all the shards.\n", shard, played)
		return err
	}
	for _, file := range to.files {
		err := files.outputs.Write(file.path, func(w io.Writer) error { return write(w, file.format) })
		if err != nil {
			return err
		}
	}
	// Without its JSON, the work would be lost.
	onStdout := to.onStdout()
	if to.stdout == "" && !to.wants(reports.FormatJSON) {
		onStdout = reports.FormatJSON
	}
	err := write(to.cmd.OutOrStdout(), onStdout)
	if err != nil || incomplete == "" {
		return err
	}
	return errors.New(shard.String() + " is incomplete: " + output.OneLine(incomplete))
}
