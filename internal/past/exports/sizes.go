package exports

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// amountTiers are the names of a column that counts something, with what was allocated before what was asked for.
func amountTiers(nouns, units string) []string {
	tail := `(?:count|num|cnt)?` + units + `(?:per(?:node|pod|worker|replica))?` + units
	return []string{
		`(?:alloc|allocated)(?:` + nouns + `)` + tail + `|(?:` + nouns + `)(?:alloc|allocated)` + tail,
		`(?:job|total|n|num|numberof|numof)?(?:` + nouns + `)` + tail,
		`(?:req|requested|request|plan)(?:` + nouns + `)` + tail + `|(?:` + nouns + `)(?:req|requested|requests?)` + tail,
	}
}

const unitsOfMemory = `bytes|[kmgt]i?b?`

var (
	nodesRole  = newRole("nodes", "its pods", false, amountTiers(`nodes?|workers?|replicas?|pods?|hosts?|instances?`, ``)...)
	cpusRole   = newRole("cpus", "its CPUs", false, amountTiers(`v?cpus?|cores?|cpucores|millicores`, `(?:milli)?`)...).hinted(`cpu|cores`)
	gpusRole   = newRole("gpus", "its GPUs", false, amountTiers(`gpus?|accelerators?|nvidiacomgpu|gres`, ``)...).hinted(`gpu`)
	memoryRole = newRole("memory", "its memory", false, amountTiers(`mem|memory|ram`, `(?:`+unitsOfMemory+`)?`)...)
	tresRole   = newRole("tres", "its nodes, CPUs, memory and GPUs", false, `alloctres|tresalloc|tres`, `reqtres|tresreq`)
)

const gpuResource = "nvidia.com/gpu"

// sizes are the columns that say how large a job or a node is.
type sizes struct {
	table                           *sheet
	nodes, cpus, gpus, memory, tres column
}

var (
	memoryHeader = regexp.MustCompile(`(?:mem|memory|ram|node|pod|worker|replica|req|requested|requests?|alloc|allocated)` +
		`(` + unitsOfMemory + `)(?:per.*)?$`)
	memoryUnit = regexp.MustCompile(`^(?:|b|` + unitsOfMemory + `)$`)
	forEachPod = regexp.MustCompile(`per(?:node|pod|worker|replica)|^reqgres$`)
)

func (s *sheet) takeSizes() sizes {
	z := sizes{table: s, tres: s.take(tresRole), nodes: s.take(nodesRole), cpus: s.take(cpusRole), gpus: s.take(gpusRole),
		memory: s.take(memoryRole)}
	if share, _ := s.Column("gpu milli"); share >= 0 {
		s.record.Missed = append(s.record.Missed, "shares of a GPU: a job that had a part of one gets a whole one")
	}
	if !z.memory.found() {
		return z
	}
	if parts := memoryHeader.FindStringSubmatch(z.memory.key); parts != nil {
		z.memory.Unit = cmp.Or(z.memory.Unit, parts[1])
	}
	// No job has so many MiB, and none so few bytes.
	const surelyBytes = 1 << 25
	unclear := slices.IndexFunc(s.Rows, func(row input.Row) bool {
		value, err := s.Number(row, z.memory.Index)
		return err == nil && value > 0 && value < surelyBytes
	})
	switch {
	case !memoryUnit.MatchString(z.memory.Unit):
		s.ask(input.Errorf("--column memory: %q is no unit of memory", z.memory.Unit).WithMend("write one of bytes, KiB, MiB, GiB and TiB"))
	case z.memory.Unit == "" && unclear >= 0:
		s.ask(s.Rows[unclear].Errorf("in which unit is %s, here %s?", s.Header.Cells[z.memory.Index], z.memory.cell(s.Rows[unclear])).
			WithMend("say so with %s or %s", s.flag(memoryRole, z.memory.Index, "MiB"), s.flag(memoryRole, z.memory.Index, "GiB")))
	}
	return z
}

// size is a job's totals, with 0 for what is not told.
type size struct{ nodes, cpus, gpus, bytes float64 }

// podSets shares a job's totals out over its nodes. It gives none where the table has no sizes.
func (z sizes) podSets(row input.Row) (sets []past.PodSet, why string) {
	if !z.nodes.found() && !z.cpus.found() && !z.gpus.found() && !z.memory.found() && !z.tres.found() {
		return nil, ""
	}
	total, ok := parseTRES(z.tres.cell(row))
	if !ok {
		return nil, z.table.unreadable(z.tres)
	}
	for _, part := range []struct {
		column
		to *float64
	}{{z.nodes, &total.nodes}, {z.cpus, &total.cpus}, {z.gpus, &total.gpus}, {z.memory, &total.bytes}} {
		if *part.to > 0 || absent.MatchString(part.cell(row)) {
			continue
		}
		*part.to, ok = z.amount(row, part.column, total)
		if !ok {
			return nil, z.table.unreadable(part.column)
		}
	}
	pods := max(1, math.Ceil(total.nodes))
	if pods > view.MaxPods || max(1000*total.cpus, total.gpus, total.bytes) > view.MaxAmount {
		return nil, "jobs that are larger than any cluster"
	}
	requests := view.Resources{CPU: int64(math.Ceil(1000*total.cpus/pods - 1e-6)), Memory: int64(math.Ceil(total.bytes / pods))}
	if total.gpus > 0 {
		requests.AddAmount(gpuResource, int64(math.Ceil(total.gpus/pods)))
	}
	return []past.PodSet{{Count: int(pods), Requests: requests}}, ""
}

// amount is a cell's total for the job. Known has what the columns before it gave.
func (z sizes) amount(row input.Row, c column, known size) (total float64, ok bool) {
	cell, factor := c.cell(row), 1.0
	if forEachPod.MatchString(c.key) {
		factor = max(1, known.nodes)
	}
	if input.IsNumber(cell) {
		value, err := z.table.number(row, c.Index)
		if strings.Contains(c.key, "milli") {
			factor /= 1000
		}
		return value * factor * binaryPrefix(c.Unit), err == nil
	}
	// Slurm asks for memory by the node or by the core, and for GPUs as "gpu:a100:4".
	switch {
	case c.role == memoryRole && strings.HasSuffix(cell, "n"):
		cell, factor = strings.TrimSuffix(cell, "n"), max(1, known.nodes)
	case c.role == memoryRole && strings.HasSuffix(cell, "c"):
		cell, factor = strings.TrimSuffix(cell, "c"), max(1, known.cpus)
	case c.role == cpusRole && strings.HasSuffix(cell, "m"):
		cell, factor = strings.TrimSuffix(cell, "m"), factor/1000
	case c.role == gpusRole:
		cell = cell[strings.LastIndexAny(cell, ":=")+1:]
	}
	value, ok := parseAmount(cell)
	return value * factor, ok
}

var suffixed = regexp.MustCompile(`(?i)^(\d+(?:\.\d+)?) ?(b|` + unitsOfMemory + `)?\??$`)

// parseAmount reads "16G" as Slurm means it, in powers of 1024.
func parseAmount(text string) (float64, bool) {
	parts := suffixed.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	value, err := strconv.ParseFloat(parts[1], 64)
	return value * binaryPrefix(parts[2]), err == nil
}

func binaryPrefix(unit string) float64 {
	if unit == "" {
		return 1
	}
	return math.Pow(1024, float64(1+strings.Index("kmgt", strings.ToLower(unit[:1]))))
}
