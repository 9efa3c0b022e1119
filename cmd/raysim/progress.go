package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// newProgressBar shows only on a terminal.
func newProgressBar(cmd *cobra.Command, total int, noun string) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()), progressbar.OptionSetVisibility(isTerminal(filesOf(cmd).stderr.To)),
		progressbar.OptionSetDescription(noun), progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
}

// phases shows one progress bar after another.
type phases struct {
	cmd *cobra.Command
	bar *progressbar.ProgressBar
}

func (p *phases) begin(what string, total int) func() {
	p.clear()
	bar := newProgressBar(p.cmd, total, what)
	p.bar = bar
	return func() { _ = bar.Add(1) }
}

func (p *phases) clear() {
	if p.bar != nil {
		_ = p.bar.Clear() // A terminal that fails is no reason to lose a result.
	}
}

// showEdits counts the edits that are tried, on a terminal. One that fails is no reason to lose a result.
func showEdits(cmd *cobra.Command) (progress, done func()) {
	bar := newProgressBar(cmd, -1, "edits tried")
	return func() { _ = bar.Add(1) }, func() { _ = bar.Finish() }
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
