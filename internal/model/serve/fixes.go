package serve

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// written is a deployment as a manifest has it.
type written struct {
	*serveconfig.Deployment
	m *spec.Manifest
	// unlisted is set if only the code has it, and is the path at which an edit has to list it first.
	unlisted string
}

func (d written) at(option string) string {
	if d.unlisted != "" {
		return d.unlisted + "." + option
	}
	return serveConfigPath + "." + d.PathOf(option)
}

// deploymentsOf also has those that run, and that serveConfigV2 leaves out.
func deploymentsOf(s fix.Scene, m *spec.Manifest) (all []written) {
	service, ok := m.Object.(*view.RayService)
	if !ok {
		return nil
	}
	var running []view.ApplicationStatus
	if live := view.Get[*view.RayService](s.State, m.Key); live != nil && live.Current() != nil {
		running = live.Current().Serve
	}
	for i, app := range service.Spec.Serve.Applications {
		list := fmt.Sprintf("%s.applications.%d.deployments", serveConfigPath, i)
		for _, d := range app.Deployments {
			all = append(all, written{&d, m, ""})
		}
		for _, status := range running {
			for _, d := range status.Deployments {
				listed := slices.ContainsFunc(app.Deployments, func(own serveconfig.Deployment) bool { return own.Name == d.Name })
				// Without a handler's name, raysim has made the deployment's up.
				_, named := s.Env.Serve.Handlers[d.Name]
				if status.Name == app.Name && !listed && named && d.Config != nil {
					all = append(all, written{d.Config, m, fmt.Sprintf("%s[%d]", list, len(app.Deployments))})
				}
			}
		}
	}
	return all
}

// in is a mender for the deployment of a name or, without one, for each.
func in(name string, changes ...func(written) []fix.Change) fix.Mender {
	return func(s fix.Scene, m *spec.Manifest) (all []fix.Change) {
		for _, d := range deploymentsOf(s, m) {
			for i := 0; i < len(changes) && (name == "" || name == d.Name); i++ {
				all = append(all, changes[i](d)...)
			}
		}
		return all
	}
}

func (d written) set(verb, key string, values []int, toll fix.Toll) []fix.Change {
	changes := fix.Number(d.m, d.at(key), fmt.Sprintf("%s %s of %s", verb, key[strings.LastIndex(key, ".")+1:], d.Name), values, toll)
	for i := 0; d.unlisted != "" && i < len(changes); i++ {
		changes[i].Edits = slices.Insert(changes[i].Edits, 0, spec.Edit{Path: d.unlisted, Value: fmt.Sprintf("{name: %q}", d.Name)})
	}
	return changes
}

const scaling = "autoscaling_config."

// least is how many replicas it always has.
func (d written) least() int {
	if d.Autoscaling != nil {
		return d.Autoscaling.Min
	}
	return d.Replicas
}

func (d written) atLeast(replicas int) fix.Change {
	if d.Autoscaling == nil {
		return d.set("raise", "num_replicas", []int{replicas}, fix.Capacity)[0]
	}
	c := d.set("raise", scaling+"min_replicas", []int{replicas}, fix.Capacity)[0]
	if d.Autoscaling.Max < replicas {
		c.Edits = append(c.Edits, spec.Edit{Path: d.at(scaling + "max_replicas"), Value: strconv.Itoa(replicas)})
	}
	if initial := d.Autoscaling.Initial; initial >= 0 && initial < replicas {
		c.Edits = append(c.Edits, spec.Edit{Path: d.at(scaling + "initial_replicas"), Value: strconv.Itoa(replicas)})
	}
	return c
}

func moreReplicas(d written) []fix.Change { return fix.Each(fix.Above(d.least()), d.atLeast) }

// moreWorkingReplicas leaves out the ingress of ray.serve.llm, which only passes requests on.
func moreWorkingReplicas(d written) []fix.Change {
	if d.Models != nil {
		return nil
	}
	return moreReplicas(d)
}

func higherMaximum(d written) []fix.Change {
	if d.Autoscaling == nil {
		return nil
	}
	return d.set("raise", scaling+"max_replicas", fix.Above(d.Autoscaling.Max), fix.Capacity)
}

func growSooner(d written) []fix.Change {
	if d.Autoscaling == nil {
		return nil
	}
	if d.Autoscaling.Target >= serveconfig.Unlimited {
		return engineTarget(d)
	}
	return slices.Concat(
		d.set("lower", scaling+"upscale_delay_s", fix.Below(int(d.Autoscaling.UpDelay.Seconds()), 0), fix.Slight),
		d.set("lower", scaling+"target_ongoing_requests", fix.Below(int(d.Autoscaling.Target), 1), fix.Capacity),
	)
}

// engineTarget offers targets that suit an engine, which batches many requests.
func engineTarget(d written) []fix.Change {
	targets := []int{64, 32, 16, 8}
	if d.LLM != nil && d.LLM.MaxSeqs > 0 {
		targets = fix.Below(d.LLM.MaxSeqs, 1)
	}
	return d.set("set", scaling+"target_ongoing_requests", targets, fix.Capacity)
}

func limitToBatch(d written) []fix.Change {
	return d.set("set", "max_ongoing_requests", []int{d.LLM.MaxSeqs}, fix.Slight)
}

func shrinkLater(d written) []fix.Change {
	if d.Autoscaling == nil {
		return nil
	}
	return d.set("raise", scaling+"downscale_delay_s", fix.Longer(int(d.Autoscaling.DownDelay.Seconds())), fix.Capacity)
}

func shrinkSooner(d written) []fix.Change {
	if d.Autoscaling == nil {
		return nil
	}
	return slices.Concat(
		d.set("lower", scaling+"downscale_delay_s", fix.Below(int(d.Autoscaling.DownDelay.Seconds()), 10), fix.Slight),
		d.set("raise", scaling+"target_ongoing_requests", fix.Above(int(d.Autoscaling.Target)), fix.Slight),
		d.set("lower", scaling+"min_replicas", fix.Below(d.Autoscaling.Min, 0), fix.Drastic),
	)
}

func moreOngoing(d written) []fix.Change {
	if d.MaxOngoing >= serveconfig.Unlimited {
		return nil
	}
	return d.set("raise", "max_ongoing_requests", append(fix.Above(d.MaxOngoing), 8*d.MaxOngoing, 20*d.MaxOngoing), fix.Slight)
}

// fewerOngoing has requests wait in a router, from where they go to whichever replica is free first.
func fewerOngoing(d written) []fix.Change {
	sizes := []int{64, 32, 16, 12, 8, 6, 4, 2, 1}
	if d.LLM != nil {
		sizes = []int{256, 128, 64, 32, 16, 8}
	}
	sizes = slices.DeleteFunc(sizes, func(n int) bool { return n >= d.MaxOngoing })
	return d.set("lower", "max_ongoing_requests", sizes, fix.Slight)
}

func longerQueue(d written) []fix.Change {
	if d.MaxQueued < 0 {
		return nil
	}
	return d.set("raise", "max_queued_requests", []int{2 * d.MaxQueued, 5 * d.MaxQueued, 20 * d.MaxQueued}, fix.Slight)
}

func longerDrain(d written) []fix.Change {
	return d.set("raise", "graceful_shutdown_timeout_s", fix.Longer(int(d.DrainTimeout.Seconds())), fix.Slight)
}

func morePerNode(d written) []fix.Change {
	return d.set("raise", "max_replicas_per_node", fix.Above(d.MaxPerNode), fix.Drastic)
}

// smallerReplicas asks for no more than the largest pod has.
func smallerReplicas(d written) (changes []fix.Change) {
	for _, option := range []struct{ key, resource string }{{"num_cpus", view.RayCPU}, {"num_gpus", view.RayGPU}} {
		most := 0.0
		for _, pods := range d.m.PodSources() {
			most = max(most, ray.NodeResources(pods.Group)[option.resource])
		}
		if most > 0 && d.Resources[option.resource] > most {
			changes = append(changes, d.set("lower", "ray_actor_options."+option.key, []int{int(most)}, fix.Drastic)...)
		}
	}
	return changes
}

func longerRequests(_ fix.Scene, m *spec.Manifest) []fix.Change {
	service, ok := m.Object.(*view.RayService)
	if !ok {
		return nil
	}
	seconds := fix.Longer(int(service.Spec.Serve.RequestTimeout.Seconds()))
	return fix.Number(m, serveConfigPath+".http_options.request_timeout_s", "raise request_timeout_s", seconds, fix.Drastic)
}

func laterDeletion(_ fix.Scene, m *spec.Manifest) []fix.Change {
	service, ok := m.Object.(*view.RayService)
	if !ok {
		return nil
	}
	seconds := fix.Longer(int(service.Spec.DeletionDelay.Seconds()))
	return fix.Number(m, "spec.rayClusterDeletionDelaySeconds", "raise rayClusterDeletionDelaySeconds", seconds, fix.Slight)
}

// moreCPU raises the CPU of each group's pods, which their proxies and replicas share.
var moreCPU = ray.InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	return fix.Enlarge(m, pods, corev1.ResourceCPU)
})

// redundancy offers what a service needs to outlive a pod or a node, each with all that comes before: two pods with a replica of
// everything, a GCS that outlives the head, no requests on the head, and those pods on different nodes.
func redundancy(s fix.Scene, m *spec.Manifest) (changes []fix.Change) {
	whole := fix.Change{Target: m}
	for _, d := range deploymentsOf(s, m) {
		if d.least() < 2 {
			whole = whole.And(d.atLeast(2))
		}
		if d.MaxPerNode == 0 && len(d.Bundles) == 0 {
			whole = whole.And(d.set("set", "max_replicas_per_node", []int{max(d.least()/2, 1)}, fix.Capacity)[0])
		}
	}
	workers := slices.DeleteFunc(m.PodSources(), func(pods spec.PodSource) bool { return pods.Role != view.Workers })
	if len(workers) > 0 && workers[0].Group.DesiredReplicas() < 2 {
		whole = whole.And(ray.AtLeast(m, workers[0], 2))
	}
	tolerance := ray.FaultTolerance(s, m)
	changes = append(slices.Clone(tolerance), whole)
	offTheHead := fix.Field("spec.excludeHeadPodFromServeSvc", "true", fix.Slight)(s, m)
	for _, more := range slices.Concat(tolerance, offTheHead, fix.Apart(s, m)) {
		whole = whole.And(more)
		changes = append(changes, whole)
	}
	return slices.Concat(changes, fix.Apart(s, m))
}

var toDeployment = regexp.MustCompile(`^.*\.deployments\.[^.]+`)

// configRepairs offers the edit for a finding in serveConfigV2, where its mend leaves little to choose.
func configRepairs(m *spec.Manifest, f serveconfig.Finding) (changes []fix.Change) {
	parent, key := serveConfigPath, f.Path
	if dot := strings.LastIndex(f.Path, "."); dot >= 0 {
		parent, key = parent+"."+f.Path[:dot], f.Path[dot+1:]
	}
	path := parent + "." + key
	if f.Home != "" {
		words := strings.Replace(f.Mend, " it ", " "+key+" ", 1)
		return []fix.Change{{Words: words, Target: m, Edits: []spec.Edit{{From: path, Path: serveConfigPath + "." + f.Home}}}}
	}
	if f.Outcome == serveconfig.Misplaced || strings.HasPrefix(f.Mend, "rename it to ") {
		home, name := parent, key
		if words := strings.Fields(strings.ReplaceAll(f.Mend, ",", " ")); words[0] == "rename" {
			name = words[3]
		}
		if strings.Contains(f.Mend, "the deployment") {
			_, below, _ := strings.Cut(f.Mend, "the deployment's ")
			home = strings.TrimSuffix(toDeployment.FindString(parent)+"."+below, ".")
		}
		words := strings.Replace(f.Mend, " it ", " "+key+" ", 1)
		changes = append(changes, fix.Change{Words: words, Target: m, Edits: []spec.Edit{{From: path, Path: home + "." + name}}})
	}
	switch {
	case f.Outcome != serveconfig.Rejected && f.Outcome != serveconfig.DeployFailed:
	case key == "min_replicas":
		changes = append(changes, fix.Set(m, parent+".max_replicas", m.Value(path), "raise max_replicas to min_replicas"))
	case slices.Contains([]string{"num_replicas", "max_replicas_per_node", "placement_group_strategy"}, key),
		strings.HasPrefix(f.Mend, "remove it"):
		changes = append(changes, fix.Set(m, path, "null", "remove "+f.Path+" from serveConfigV2").Taking(fix.Drastic))
	}
	return changes
}

// Grow and Shrink offer more replicas, and fewer.
var (
	Grow   = in("", higherMaximum, growSooner, shrinkLater, moreWorkingReplicas)
	Shrink = in("", shrinkSooner)
)

// offerRedundancy is for each service that has lost a pod or a node, or requests.
func offerRedundancy(q *diagnose.Inquiry) {
	for service := range view.All[*view.RayService](q.State) {
		struck := service.Dropped != nil
		for pod := range view.PodsUnder(service) {
			struck = struck || pod.Origin != nil || pod.Status.Node != nil && pod.Status.Node.Status.Silent ||
				slices.ContainsFunc(pod.Status.Containers, func(c view.ContainerStatus) bool { return c.Restarts > 0 })
		}
		if struck {
			q.Offer(fix.On(service, redundancy, in("", moreReplicas), ray.MoreWorkers))
			q.Offer(fix.AnyPool)
		}
	}
}
