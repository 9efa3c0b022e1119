package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
)

// outputs is the flag -o. It may be given several times, as FORMAT for standard output or as FORMAT=FILE.
type outputs[R reports.Report] struct {
	cmd    *cobra.Command
	stdout reports.Format
	files  []outputFile
}

type outputFile struct {
	format reports.Format
	path   string
}

func addOutputFlag[R reports.Report](cmd *cobra.Command) *outputs[R] {
	o := &outputs[R]{cmd: cmd}
	cmd.Flags().VarP(o, "output", "o", "write the report as "+strings.Join(o.choices(), ", ")+"; FORMAT=FILE writes a file, and can be repeated")
	_ = cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(o.choices(), cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
	return o
}

func (*outputs[R]) choices() []string {
	var names []string
	for _, format := range reports.Formats[R]() {
		names = append(names, string(format))
	}
	return names
}

func (*outputs[R]) Type() string   { return "FORMAT" }
func (*outputs[R]) String() string { return "" }

func (o *outputs[R]) Set(value string) error {
	name, path, toFile := strings.Cut(value, "=")
	format := reports.Format(strings.ToLower(name))
	switch {
	case !slices.Contains(reports.Formats[R](), format):
		return input.Errorf("there is no format %q", name).WithChoices(name, o.choices())
	case toFile && path != input.Stdin:
		o.files = append(o.files, outputFile{format, path})
		return nil
	case o.stdout != "" && o.stdout != format:
		return input.Errorf("standard output can take only one format").WithMend("write the others to files, as in -o %s=FILE", format)
	}
	o.stdout = format
	return nil
}

func (o *outputs[R]) destinations() []output.Destination {
	var all []output.Destination
	for _, file := range o.files {
		all = append(all, output.Destination{Flag: "-o " + string(file.format), Path: file.path})
	}
	return all
}

func (o *outputs[R]) wants(format reports.Format) bool {
	return o.onStdout() == format || slices.ContainsFunc(o.files, func(f outputFile) bool { return f.format == format })
}

func (o *outputs[R]) onStdout() reports.Format {
	if o.stdout == "" {
		return reports.FormatText
	}
	return o.stdout
}

func (o *outputs[R]) write(cmd *cobra.Command, report R) error {
	if err := o.writeFiles(report); err != nil {
		return err
	}
	return reports.Write(cmd.OutOrStdout(), o.onStdout(), report)
}

// warnAndWriteFiles leaves the report as standard output is to have it. Findings are the report's own: text goes without them,
// since on a terminal the warnings are just above.
func (o *outputs[R]) warnAndWriteFiles(report R, findings *[]metrics.Finding) error {
	warn(o.cmd, *findings)
	err := o.writeFiles(report)
	if o.onStdout() == reports.FormatText {
		*findings = nil
	}
	return err
}

// writeFiles also takes the secrets out of the report itself, so it comes before any other use of that.
func (o *outputs[R]) writeFiles(report R) error {
	secret.HideIn(filesOf(o.cmd).secrets, &report)
	for _, file := range o.files {
		err := filesOf(o.cmd).outputs.Write(file.path, func(w io.Writer) error { return reports.Write(w, file.format, report) })
		if err != nil {
			return err
		}
	}
	return nil
}

// fileFlag names a file that a command writes beside its report.
type fileFlag struct{ output.Destination }

func addFileFlag(cmd *cobra.Command, name, usage string) *fileFlag {
	f := &fileFlag{output.Destination{Flag: "--" + name}}
	cmd.Flags().Var(f, name, usage)
	return f
}

func (*fileFlag) Type() string     { return "FILE" }
func (f *fileFlag) String() string { return f.Path }

func (f *fileFlag) Set(path string) error {
	f.Path = path
	return nil
}

func (f *fileFlag) destinations() []output.Destination { return []output.Destination{f.Destination} }

// warn writes findings to standard error, a line each.
func warn(cmd *cobra.Command, findings []metrics.Finding) {
	for _, f := range findings {
		line := input.Error{Position: input.Position{File: f.File, Line: f.Line}, Cause: f.Object + ": " + f.Message, Mend: f.Mend}
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", f.Severity, line.Error())
	}
}
