package ray

import (
	"cmp"
	"maps"
	"strings"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Submit starts a step's tasks, actors, placement group, training run or resource request. Its driver runs on the head, once that is up.
func (m *Model) Submit(step spec.RayWork, draws random.Stream) error {
	submission := step.Submitted()
	object, err := m.find(submission.Cluster)
	if err != nil {
		return err
	}
	c := m.clusterOf(object)
	work := &view.Work{Name: submission.Name, Cluster: object.Key, Submitted: m.api.Now(), Progress: view.NewProgress()}
	j := &job{work: work, stream: draws}
	m.api.State.Work = append(m.api.State.Work, work)

	count, stop := 1, j.stop
	switch step := step.(type) {
	case *spec.Tasks:
		count, j.duration, j.retries, j.process = step.Count, &step.Duration, step.MaxRetries, c.stepFootprint(step.Uses)
		j.class = c.stepClass(view.RayTask, step.Strategy, step.Resources, step.LabelSelector)
	case *spec.Actors:
		count, j.duration, j.retries, j.process = step.Count, unlessEndless(&step.Duration), step.MaxRestarts, c.stepFootprint(step.Uses)
		j.detached = step.Detached
		j.class = c.stepClass(view.RayActor, step.Strategy, step.Resources, step.LabelSelector)
	case *spec.PlacementGroup:
		var selected []view.RayResources
		for _, bundle := range step.Bundles {
			selected = append(selected, c.selecting(bundle, step.LabelSelector))
		}
		j.class, j.duration, j.retries = c.groupClass(step.Strategy, selected), unlessEndless(&step.Duration), spec.Endless
	case *spec.Train:
		c.train(j, step)
	case *spec.RequestResources:
		stop = c.requestResources(step, work)
	}
	if submission.Name != "" {
		m.submitted[submission.Name] = stop
	}
	if j.class != nil {
		work.Noun, work.Demand = cmp.Or(work.Noun, j.class.Noun), &j.class.RayDemand
		m.api.Event(object, "WorkSubmitted", "%s: %s", describeWork(work), formatBundles(j.class.times(count)))
		c.submit(j, count)
	}
	return nil
}

// Stop ends the named work now, and reports whether there is any of that name.
func (m *Model) Stop(name string) bool {
	stop, found := m.submitted[name]
	if found {
		stop()
	}
	return found
}

// find returns the RayCluster of a name, or the oldest that an object of that name owns.
func (m *Model) find(name string) (*view.RayCluster, error) {
	namespace, bare, qualified := strings.Cut(name, "/")
	matches := func(meta *view.Meta) bool {
		return meta.Name == name || qualified && meta.Key == view.Key{Namespace: namespace, Name: bare}
	}
	var found *view.RayCluster
	for object := range view.All[*view.RayCluster](&m.api.State) {
		switch {
		case !matches(&object.Meta) && (object.Owner == nil || !matches(object.Owner.Metadata())):
		case found == nil:
			found = object
		case found.Namespace != object.Namespace:
			return nil, &view.Refusal{
				Object: "RayCluster " + name, Message: "several namespaces have one of that name; write it as " + found.Namespace + "/" + name,
			}
		}
	}
	if found == nil {
		return nil, &view.Refusal{
			Object: "RayCluster " + name, Message: "not found, nor a RayJob or RayService of that name that has its cluster yet",
		}
	}
	return found, nil
}

// times is what count units ask for. A placement group is a single unit.
func (k *class) times(count int) []bundles {
	if k.isGroup() {
		return k.bundles
	}
	return []bundles{{k.bundles[0].shape, count}}
}

func unlessEndless(duration *random.Delay) *random.Delay {
	if duration.IsZero() {
		return nil
	}
	return duration
}

func (c *cluster) stepClass(noun, strategy string, declared view.RayResources, selector spec.LabelSelector) *class {
	resources := view.RayResources{view.RayCPU: 1}
	maps.Copy(resources, declared)
	if strategy != view.RaySpread {
		strategy = ""
	}
	return c.classOf(class{
		RayDemand:    view.RayDemand{Noun: noun, Strategy: strategy},
		bundles:      []bundles{{c.shape(c.selecting(resources, selector)), 1}},
		holdsNothing: noun == view.RayActor && len(declared) == 0,
	})
}

func (c *cluster) requestResources(step *spec.RequestResources, work *view.Work) (withdraw func()) {
	list := addBundles(nil, bundles{c.shape(view.RayResources{view.RayCPU: 1}), step.CPUs})
	for _, bundle := range step.Bundles {
		list = addBundles(list, bundles{c.shape(bundle), 1})
	}
	work.Noun, work.Finished = view.RayResourceRequest, 1
	c.api.Event(c.object, "ResourcesRequested", "%s", formatBundles(list))
	c.request(list, work)
	return func() {
		if c.requester == work {
			c.request(nil, nil)
		}
	}
}
