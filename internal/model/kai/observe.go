package kai

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

const amountText = `([\d.e+]+) (?:CPU )?(GPUs|cores|GB)`

var (
	queueText    = regexp.MustCompile(`Queue '([^']*)' does not exist`)
	subGroupText = regexp.MustCompile(`references subgroup "([^"]+)"`)
	limitText    = regexp.MustCompile(`(\S+) quota has reached the allowable limit .*Limit is ` + amountText + `, currently ` + amountText +
		` allocated and workload requested ` + amountText)
	quotaText = regexp.MustCompile(`Workload requested ` + amountText + `(?: memory)?, but (\S+) quota is ` + amountText +
		`, while ` + amountText)
	gangText     = regexp.MustCompile(`Resources were (?:not )?found for (?:.* sub-group (\S+) requires)?`)
	tooLargeText = regexp.MustCompile(`(?:Max (\S+) resources available in a single node|node-pool has (\S+) resources)`)

	ourWords = strings.NewReplacer(lacksResource+"CPU cores", "Insufficient cpu", lacksResource+"GPUs", "Insufficient "+string(nvidiaGPU),
		lacksResource, "Insufficient ", ". \n", ", ", "node is unschedulable", "node(s) were unschedulable")
)

// observe reads KAI's message about a pod back into as much of a verdict as it shows.
func observe(pod *view.Pod, message string, _ *convert.Restorer) view.Reason {
	if pod.Spec.SchedulerName != Name {
		return nil
	}
	v := &verdict{observed: message, over: observeOver(message)}
	_, nodes, listsNodes := strings.Cut(message, noNodes)
	queue, sub := queueText.FindStringSubmatch(message), subGroupText.FindStringSubmatch(message)
	switch tooLarge := tooLargeText.FindStringSubmatch(message); {
	case v.over != nil, strings.Contains(message, "Unable to schedule pod"):
	case queue != nil:
		v.missingQueue = queue[1]
	case sub != nil:
		v.missingSubGroup = sub[1]
	case tooLarge != nil:
		name := cmp.Or(tooLarge[1], tooLarge[2])
		v.misfit = pod
		known := map[string]corev1.ResourceName{"GPU": nvidiaGPU, "CPU": corev1.ResourceCPU}[name]
		v.nodes.Add(1, placement.Lacks(cmp.Or(known, corev1.ResourceName(name))))
	case listsNodes:
		v.misfit, v.nodes = pod, placement.Observe("0/0 nodes are available"+strings.TrimRight(ourWords.Replace(nodes), ". \n")+".")
	default:
		return nil
	}
	if gang := gangText.FindStringSubmatch(message); gang != nil && v.misfit != nil {
		v.misfit, v.set.name = nil, cmp.Or(gang[1], defaultSubGroup)
	}
	return podVerdict{v, pod}
}

func observeOver(message string) *overQueue {
	read := func(queue, unit, bound, used, asked string) *overQueue {
		r := resource(slices.Index([]string{cpu: "cores", memory: "GB", gpu: "GPUs"}, unit))
		amount := func(text string) float64 {
			value, _ := strconv.ParseFloat(text, 64)
			return value * units[r].scale
		}
		return &overQueue{queue: queue, resource: r, bound: amount(bound), used: amount(used), asked: amount(asked)}
	}
	if m := limitText.FindStringSubmatch(message); m != nil {
		return read(m[1], m[3], m[2], m[4], m[6])
	}
	if m := quotaText.FindStringSubmatch(message); m != nil {
		over := read(m[3], m[2], m[4], m[6], m[1])
		over.ofQuota = true
		return over
	}
	return nil
}
