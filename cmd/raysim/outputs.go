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

// outputs is -o for one kind of report.
type outputs[R reports.Report] struct{ *formatFlag }

// formatFlag is -o. It may be given several times, as FORMAT for standard output or as FORMAT=FILE.
type formatFlag struct {
	offered []reports.Format
	cmd     *cobra.Command
	stdout  reports.Format
	files   []outputFile
}

type outputFile struct {
	format reports.Format
	path   string
}

func addOutputFlag[R reports.Report](cmd *cobra.Command) *outputs[R] {
	return &outputs[R]{addFormatFlag(cmd, reports.Formats[R]())}
}

func addFormatFlag(cmd *cobra.Command, offered []reports.Format) *formatFlag {
	o := &formatFlag{cmd: cmd, offered: offered}
	cmd.Flags().VarP(o, "output", "o",
		"write the report as "+strings.Join(o.choices(), ", ")+"; FORMAT=FILE writes a file, and can be repeated")
	return o
}

// completeFormats is called only when a shell asks, since cobra never lets go of a flag that has a completion, or of its command.
func completeFormats(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		flag := cmd.Flags().Lookup("output")
		if flag == nil {
			continue
		}
		if format, ok := flag.Value.(interface{ choices() []string }); ok {
			choices := cobra.FixedCompletions(format.choices(), cobra.ShellCompDirectiveNoFileComp)
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, choices) // The flag exists.
		}
	}
}

func (o *formatFlag) choices() []string {
	var names []string
	for _, format := range o.offered {
		names = append(names, string(format))
	}
	return names
}

func (*formatFlag) Type() string   { return "FORMAT" }
func (*formatFlag) String() string { return "" }

func (o *formatFlag) Set(value string) error {
	name, path, toFile := strings.Cut(value, "=")
	format := reports.Format(strings.ToLower(name))
	switch {
	case !slices.Contains(o.offered, format):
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

func (o *formatFlag) destinations() []output.Destination {
	var all []output.Destination
	for _, file := range o.files {
		all = append(all, output.Destination{Flag: "-o " + string(file.format), Path: file.path})
	}
	return all
}

func (o *formatFlag) wants(format reports.Format) bool {
	return o.onStdout() == format || slices.ContainsFunc(o.files, func(f outputFile) bool { return f.format == format })
}

func (o *formatFlag) onStdout() reports.Format {
	if o.stdout == "" {
		return reports.FormatText
	}
	return o.stdout
}

// otherThan is a format that is asked for and is none of these, or "".
func (o *formatFlag) otherThan(formats ...reports.Format) reports.Format {
	for _, format := range o.offered {
		if o.wants(format) && !slices.Contains(formats, format) {
			return format
		}
	}
	return ""
}

// conclude ends a command with its report. Findings are the report's own.
func conclude[R reports.Report](to *formatFlag, report R, findings *[]metrics.Finding, verdict metrics.Verdict) error {
	err := outputs[R]{to}.warnAndWriteFiles(report, findings)
	if err != nil {
		return err
	}
	err = reports.Write(to.cmd.OutOrStdout(), to.onStdout(), report)
	if err != nil {
		return err
	}
	return exitFor(verdict)
}

func (o outputs[R]) write(report R) error {
	if err := o.writeFiles(report); err != nil {
		return err
	}
	return reports.Write(o.cmd.OutOrStdout(), o.onStdout(), report)
}

// end is conclude for a report that keeps its findings to itself.
func (o outputs[R]) end(report R, verdict metrics.Verdict) error {
	if err := o.write(report); err != nil {
		return err
	}
	return exitFor(verdict)
}

// warnAndWriteFiles leaves the report as standard output is to have it. Findings are the report's own: text goes without them,
// since on a terminal the warnings are just above.
func (o outputs[R]) warnAndWriteFiles(report R, findings *[]metrics.Finding) error {
	warn(o.cmd, *findings)
	err := o.writeFiles(report)
	if o.onStdout() == reports.FormatText {
		*findings = nil
	}
	return err
}

// writeFiles also takes the secrets out of the report itself, so it comes before any other use of that.
func (o outputs[R]) writeFiles(report R) error {
	// `report` learns only from its input which kind it writes.
	if format := o.otherThan(reports.Formats[R]()...); format != "" {
		return input.Errorf("a report of this kind cannot be written as %s", format).WithMend("use one of %v", reports.Formats[R]())
	}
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
