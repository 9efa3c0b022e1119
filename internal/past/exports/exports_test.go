package exports

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	vegeta "github.com/tsenart/vegeta/v12/lib"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

var update = flag.Bool("update", false, "rewrite the transcripts")

// In the archive, a file NAME.read has the path and the answers to read with on its first line, and then the transcript.
func TestEachExportReadsAsItsTranscriptSays(t *testing.T) {
	path, _ := filepath.Abs("testdata/exports.txtar")
	archive := unpack(t)
	for i, file := range archive.Files {
		if !strings.HasSuffix(file.Name, ".read") {
			continue
		}
		line, _, _ := strings.Cut(string(file.Data), "\n")
		words := strings.Fields(line)
		got := line + "\n" + transcript(input.Source{}, words[0], words[1:]...)
		if diff := cmp.Diff(string(file.Data), got); diff != "" && !*update {
			t.Errorf("%s (-want +got):\n%s", file.Name, diff)
		}
		archive.Files[i].Data = []byte(got)
	}
	if *update {
		err := os.WriteFile(path, txtar.Format(archive), 0o644)
		if err != nil {
			t.Fatal(err)
		}
	}
}

func unpack(t testing.TB) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/exports.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	err = txtar.Write(archive, dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	return archive
}

func transcript(source input.Source, path string, answers ...string) string {
	columns, err := ParseColumns(answers)
	var records []*past.Record
	if err == nil {
		records, err = Read(source, []string{path}, columns)
	}
	if err != nil {
		return "error: " + err.Error() + "\n"
	}
	return strings.Join(records[0].Account(), "\n") + "\n" + contents(records[0])
}

func contents(r *past.Record) string {
	var text strings.Builder
	for _, job := range r.Jobs {
		wait, known := job.Wait()
		fmt.Fprintf(&text, "job at %v, waited %v (%v), ran %v, held %v, queue %q, priority %d, ray %v:",
			job.Submitted.Sub(r.Jobs[0].Submitted),
			wait, known, job.Runtime, job.Ended.Sub(job.Admitted), job.Queue, job.Priority, job.Ray)
		for _, set := range job.PodSets {
			fmt.Fprintf(&text, " %d of%s", set.Count, amounts(set.Requests))
		}
		text.WriteString("\n")
	}
	for _, pool := range r.Pools {
		fmt.Fprintf(&text, "pool of %d:%s %v %v\n", pool.Max, amounts(pool.Allocatable), pool.Labels, pool.Taints)
	}
	for _, load := range r.Loads {
		fmt.Fprintf(&text, "load for %v, closed %v, levels %v, think %v\n", load.Duration, load.Closed, load.Levels,
			load.Think().Quantile(0.5))
		for _, request := range load.Requests {
			fmt.Fprintf(&text, "  %+v\n", request)
		}
		for _, figure := range load.Figures("main") {
			fmt.Fprintf(&text, "  %s %.4g\n", figure.Name, figure.Value)
		}
	}
	return text.String() + string(r.Manifests)
}

func amounts(r view.Resources) (text string) {
	for name, amount := range r.All() {
		if amount > 0 {
			text += fmt.Sprintf(" %s=%s", name, view.Quantity(name, amount))
		}
	}
	return text
}

func sourceOf(text []byte) input.Source { return input.Source{FS: fstest.MapFS{"file": {Data: text}}} }

func read(t *testing.T, text []byte) string {
	t.Helper()
	records, err := Read(sourceOf(text), []string{"file"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return contents(records[0])
}

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	const clean = "submit,start,runtime,gpus\n2026-03-14 09:00:00,2026-03-14 09:01:00,90,2\n2026-03-15 10:00:00,2026-03-15 10:00:00,30,1\n"
	want := read(t, []byte(clean))
	for name, text := range map[string]string{
		"CRLF and a BOM":  "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"semicolons":      strings.ReplaceAll(clean, ",", ";"),
		"capitals":        strings.ToUpper(clean),
		"a title":         "Jobs of March, by the day\n\n" + clean + ",,,\n",
		"the month first": strings.NewReplacer("2026-03-14", "3/14/2026", "2026-03-15", "3/15/2026").Replace(clean),
		"the day first":   strings.NewReplacer("2026-03-14", "14/03/2026", "2026-03-15", "15/03/2026").Replace(clean),
		"an array": `[{"submit": 1773478800, "start": 1773478860, "runtime": 90, "gpus": 2},
			{"submit": 1773568800, "start": 1773568800, "runtime": 30, "gpus": 1}]`,
	} {
		if got := read(t, []byte(text)); got != want {
			t.Errorf("with %s:\n%s\nwant:\n%s", name, got, want)
		}
	}
}

func TestVegetasThreeEncodingsReadAlike(t *testing.T) {
	var read3 []string
	for _, encoder := range []func(*bytes.Buffer) vegeta.Encoder{
		func(b *bytes.Buffer) vegeta.Encoder { return vegeta.NewEncoder(b) },
		func(b *bytes.Buffer) vegeta.Encoder { return vegeta.NewJSONEncoder(b) },
		func(b *bytes.Buffer) vegeta.Encoder { return vegeta.NewCSVEncoder(b) },
	} {
		var text bytes.Buffer
		encode := encoder(&text)
		for i, code := range []uint16{200, 503, 200, 0} {
			at := time.Date(2026, 3, 2, 9, 0, i, 0, time.UTC)
			err := encode(&vegeta.Result{Seq: uint64(i), Code: code, Timestamp: at, Latency: time.Second, Body: []byte("a\nb")})
			if err != nil {
				t.Fatal(err)
			}
		}
		read3 = append(read3, read(t, text.Bytes()))
	}
	for _, got := range read3 {
		if got != read3[0] || !strings.Contains(got, "rps 0.5\n  errorShare 0.5\n  p50Ms 1000") {
			t.Errorf("got:\n%s\nand at first:\n%s", got, read3[0])
		}
	}
}

func FuzzRead(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/exports.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		if !strings.HasSuffix(file.Name, ".read") {
			f.Add(file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		_, err := Read(sourceOf(text), []string{"file"}, nil)
		if _, explained := errors.AsType[*input.Error](err); err != nil && !explained {
			t.Errorf("no message for the user: %v", err)
		}
	})
}

func BenchmarkSacct(b *testing.B) {
	for _, rows := range []int{100_000, 1_000_000} {
		text := []byte("JobID|Partition|Submit|Start|Elapsed|AllocTRES\n")
		for i := range rows {
			at := time.Unix(1_770_000_000+int64(i), 0).UTC().Format("2006-01-02T15:04:05")
			text = fmt.Appendf(text, "%d|gpu|%s|%[2]s|00:%02d:00|cpu=8,gres/gpu=%d,mem=64G,node=1\n", i, at, i%60, 1+i%8)
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				_, err := Read(sourceOf(text), []string{"file"}, nil)
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
