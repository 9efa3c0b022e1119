package expect

import (
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// variables is everything that an expression can name.
var variables = map[string]variable{
	"clusters": collection(clusterRecord, (*view.State).NamedCluster, clusterNames),
	"jobs":     collection(jobRecord, namedJob, jobNames),
	"queues":   collection(queueRecord, (*view.State).NamedQueue, distinctNamesOf[view.Queue]),
	"podGroups": collection(newRecord("podGroup", fields[view.Gang]{
		"minMember": amount("minMember", func(g view.Gang) float64 { return float64(g.MinMember()) }),
	}), view.NamedAny[view.Gang], distinctNamesOf[view.Gang]),
	"nodes": collection(newRecord("node", fields[*view.Node]{
		"free": {types.NewMapType(types.StringType, types.DynType), phrase{noun: "free"}, freeResources},
	}), view.Named[*view.Node], namesOf[*view.Node]),
	"loads": collection(loadRecord,
		func(s *view.State, name string) *view.Load { return s.Loads[name] },
		func(s *view.State) iter.Seq[string] { return slices.Values(slices.Sorted(maps.Keys(s.Loads))) }),
	"work":     collection(workRecord, (*view.State).NamedWork, workNames),
	"services": collection(serviceRecord, view.Named[*view.RayService], namesOf[*view.RayService]),
	"podNodes": {types.NewMapType(types.StringType, types.StringType), func(s *view.State) ref.Val {
		s.NeedAll("Pod")
		return &lazyMap{find: func(name string) ref.Val { return nodeOfPod(s, name) }, names: func() iter.Seq[string] { return namesOf[*view.Pod](s) }}
	}},
	"pods":    {podsRecord.celType, func(s *view.State) ref.Val { return podsRecord.of(s, s) }},
	"cost":    {types.DynType, func(s *view.State) ref.Val { return types.Double(s.Cost.At(s.Now)) }},
	"elapsed": {types.DurationType, func(s *view.State) ref.Val { return types.Duration{Duration: s.Now} }},
}

// followClock are the names whose values change without any event, so that a condition on them has to be polled.
var followClock = []string{"elapsed", "cost", "wait", "waitP95", "waitMax"}

var clusterRecord = newRecord("cluster", fields[*view.RayCluster]{
	"headReady":      flag("up, with a ready head", (*view.RayCluster).HasReadyHead),
	"readyWorkers":   count("ready worker", func(c *view.RayCluster) int { return c.Status.Workers.Ready }),
	"peakWorkers":    count("ready worker|at the peak", func(c *view.RayCluster) int { return c.Status.Workers.Peak }),
	"desiredWorkers": count("desired worker", func(c *view.RayCluster) int { return c.Spec.DesiredWorkers() }),
	"workerPods":     count("worker pod", func(c *view.RayCluster) int { return c.Status.Workers.Pods }),
})

var workRecord = newRecord("work", fields[*view.Work]{
	"waiting":  count("waiting unit", func(w *view.Work) int { return w.Waiting + w.Delayed }),
	"running":  count("running unit", func(w *view.Work) int { return w.Running }),
	"finished": count("finished unit", func(w *view.Work) int { return w.Finished }),
	"lost":     count("lost unit", func(w *view.Work) int { return w.Lost }),
	"retries":  count("repeat", func(w *view.Work) int { return w.Retries }),
})

func workNames(s *view.State) iter.Seq[string] {
	var names []string
	for _, work := range s.Work {
		if work.Name != "" {
			names = append(names, work.Name)
		}
	}
	return slices.Values(names)
}

var podsRecord = newRecord("pods", fields[*view.State]{
	"pending": count("Pending pod", func(s *view.State) int { return s.Pods.Pending }),
	"running": count("Running pod", func(s *view.State) int { return s.Pods.Running }),
})

var (
	totalRecord = func() *record {
		total := figureFields(func(l *view.Load) *view.LoadFigures { return &l.Total })
		total["outage"] = span("an outage", func(_ *view.State, l *view.Load) time.Duration { return l.Outage })
		return newRecord("loadTotal", total)
	}()
	loadRecord = func() *record {
		window := figureFields(func(l *view.Load) *view.LoadFigures { return &l.Window })
		window["total"] = field[*view.Load]{totalRecord.celType, phrase{}, func(s *view.State, l *view.Load) ref.Val { return totalRecord.of(s, l) }}
		return newRecord("load", window)
	}()
)

func figureFields(figures func(*view.Load) *view.LoadFigures) fields[*view.Load] {
	// Where every request failed there is no latency, and a bound on it must not hold for that.
	latency := func(noun string, read func(*view.LoadFigures) time.Duration) field[*view.Load] {
		return field[*view.Load]{types.DurationType, phrase{noun: noun}, func(_ *view.State, l *view.Load) ref.Val {
			if f := figures(l); f.RPS == 0 && (f.Errors > 0 || l.Done && l.Total.RPS == 0) {
				return types.NewErr("%s: no request succeeded", noSuchKey)
			}
			return types.Duration{Duration: read(figures(l))}
		}}
	}
	all := fields[*view.Load]{
		"mean":            latency("a mean latency", func(f *view.LoadFigures) time.Duration { return f.Mean }),
		"tokensPerSecond": amount("tokens a second", func(l *view.Load) float64 { return figures(l).TokensPerSecond }),
		"rps":             amount("RPS", func(l *view.Load) float64 { return figures(l).RPS }),
		"p50":             latency("p50 latency", func(f *view.LoadFigures) time.Duration { return f.P50 }),
		"p95":             latency("p95 latency", func(f *view.LoadFigures) time.Duration { return f.P95 }),
		"p99":             latency("p99 latency", func(f *view.LoadFigures) time.Duration { return f.P99 }),
		"errors":          count("failed request", func(l *view.Load) int { return int(figures(l).Errors) }),
		"errorShare":      amount("an error share", func(l *view.Load) float64 { return figures(l).ErrorShare }),
	}
	for name, t := range tokenTimes {
		all[name] = field[*view.Load]{types.DurationType, phrase{noun: t.noun}, func(_ *view.State, l *view.Load) ref.Val {
			if f := figures(l); t.of(f).Count == 0 && (f.Errors > 0 || l.Done) {
				return types.NewErr("%s: no request got such a token", noSuchKey)
			}
			return types.Duration{Duration: t.read(t.of(figures(l)))}
		}}
	}
	return all
}

func namesOf[T view.Object](s *view.State) iter.Seq[string] {
	return func(yield func(string) bool) {
		for obj := range view.All[T](s) {
			if !yield(view.ShortName(obj)) {
				return
			}
		}
	}
}

// distinctNamesOf is for an interface, whose kinds may share a name.
func distinctNamesOf[T view.Object](s *view.State) iter.Seq[string] {
	var names []string
	seen := map[string]bool{}
	for obj := range view.Every[T](s) {
		if name := view.ShortName(obj); !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return slices.Values(names)
}

func clusterNames(s *view.State) iter.Seq[string] { return namesOf[*view.RayCluster](s) }

// nodeOfPod takes a pod's own name or, as that is often generated, its owner's.
func nodeOfPod(s *view.State, name string) ref.Val {
	if pod := s.NamedPod(name); pod != nil && pod.Bound() {
		return types.String(pod.Status.NodeName)
	}
	return nil
}

// freeResources is in cores for CPU, and 0 for a resource that the node lacks.
func freeResources(_ *view.State, node *view.Node) ref.Val {
	return &lazyMap{
		find: func(name string) ref.Val {
			free := node.Free(corev1.ResourceName(name))
			if name == string(corev1.ResourceCPU) {
				return types.Double(float64(free) / 1000)
			}
			return types.Int(free)
		},
		names: func() iter.Seq[string] {
			var names []string
			for name := range node.Spec.Allocatable.All() {
				names = append(names, string(name))
			}
			return slices.Values(names)
		},
	}
}
