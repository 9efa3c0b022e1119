package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
)

// outputs is the flag -o. It may be given several times, as FORMAT for standard output or as FORMAT=FILE.
type outputs[R reports.Report] struct {
	stdout reports.Format
	files  []outputFile
}

type outputFile struct {
	format reports.Format
	path   string
}

func addOutputFlag[R reports.Report](cmd *cobra.Command) *outputs[R] {
	o := &outputs[R]{}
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
		return checkWritable(path)
	case o.stdout != "" && o.stdout != format:
		return input.Errorf("standard output can take only one format").WithMend("write the others to files, as in -o %s=FILE", format)
	}
	o.stdout = format
	return nil
}

// checkWritable fails before a long run rather than after it.
func checkWritable(path string) error {
	if info, err := os.Stat(path); path == "" || path == input.Stdin || err == nil && info.IsDir() {
		return input.Errorf("%q is not the name of a file", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return input.Position{File: path}.Errorf("the folder %s does not exist", filepath.Dir(path)).WithMend("make it first")
	}
	return nil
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

func (o *outputs[R]) writeFiles(report R) error {
	for _, file := range o.files {
		if err := output.WriteFile(file.path, func(w io.Writer) error { return reports.Write(w, file.format, report) }); err != nil {
			return err
		}
	}
	return nil
}

// warn writes findings to standard error, a line each.
func warn(cmd *cobra.Command, findings []metrics.Finding) {
	for _, f := range findings {
		line := input.Error{Position: input.Position{File: f.File, Line: f.Line}, Cause: f.Object + ": " + f.Message, Mend: f.Mend}
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", f.Severity, line.Error())
	}
}
