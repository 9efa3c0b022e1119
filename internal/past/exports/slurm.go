package exports

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// slurmRecords rewrites the jobs of `sacct --json` with the columns of `sacct -P`. Any other list is left as it is.
func slurmRecords(list []byte) []byte {
	var jobs []struct {
		Partition string
		Time      *struct{ Submission, Start, Elapsed int64 }
		TRES      struct {
			Allocated []struct {
				Type, Name string
				Count      int64
			}
		}
	}
	err := json.Unmarshal(list, &jobs)
	if err != nil || len(jobs) == 0 || jobs[0].Time == nil {
		return list
	}
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, job := range jobs {
		row := struct {
			Partition, AllocTRES      string
			Submit, Start, ElapsedRaw int64
		}{Partition: job.Partition}
		if job.Time != nil {
			row.Submit, row.Start, row.ElapsedRaw = job.Time.Submission, job.Time.Start, job.Time.Elapsed
		}
		var allocated []string
		for _, tres := range job.TRES.Allocated {
			unit := map[string]string{"mem": "M"}[tres.Type]
			allocated = append(allocated,
				fmt.Sprintf("%s=%d%s", strings.TrimSuffix(tres.Type+"/"+tres.Name, "/"), max(0, tres.Count), unit))
		}
		row.AllocTRES = strings.Join(allocated, ",")
		_ = encoder.Encode(row) // A buffer takes all, and the row is strings and numbers.
	}
	return lines.Bytes()
}

// parseTRES reads Slurm's "billing=8,cpu=8,gres/gpu:a100=2,gres/gpu=2,mem=64G,node=1".
func parseTRES(cell string) (total size, ok bool) {
	if absent.MatchString(cell) {
		return total, true
	}
	typed := 0.0
	for item := range strings.SplitSeq(cell, ",") {
		name, written, _ := strings.Cut(strings.TrimSpace(item), "=")
		value, ok := parseAmount(written)
		if !ok {
			return total, false
		}
		switch name {
		case "node":
			total.nodes = value
		case "cpu":
			total.cpus = value
		case "mem":
			total.bytes = value
		case "gres/gpu":
			total.gpus = value
		}
		if strings.HasPrefix(name, "gres/gpu:") {
			typed += value
		}
	}
	total.gpus = max(total.gpus, typed)
	return total, true
}
