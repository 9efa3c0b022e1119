package yunikorn

import (
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

// explainUntried speaks of a pod that waits for placeholders, on which YuniKorn leaves no word.
func explainUntried(q *diagnose.Inquiry, pod *view.Pod) {
	if pod.Spec.SchedulerName != Name || q.Env.YuniKorn == nil {
		return
	}
	gang := diagnose.Once(q, countPlaceholders)[view.Key{Namespace: pod.Namespace, Name: appIDOf(&pod.Meta)}]
	if gang.waiting == nil || isPlaceholder(pod) {
		q.Untried()
		return
	}
	q.Add(codePlaceholders, "it waits for the gang of application %s, which holds room for %d of its %s",
		appIDOf(&pod.Meta), gang.placed, diagnose.Counted(gang.all, "placeholder"))
	q.Pod(gang.waiting, "a placeholder")
}

// reservation is how far an application's placeholders have got. Waiting is the last without a node, or nil.
type reservation struct {
	placed, all int
	waiting     *view.Pod
}

// reservations go by namespace and application.
type reservations map[view.Key]reservation

func countPlaceholders(q *diagnose.Inquiry) reservations {
	all := reservations{}
	for pod := range view.All[*view.Pod](q.State) {
		if !isPlaceholder(pod) {
			continue
		}
		key := view.Key{Namespace: pod.Namespace, Name: appIDOf(&pod.Meta)}
		r := all[key]
		r.all++
		if pod.Bound() {
			r.placed++
		} else {
			r.waiting = pod
		}
		all[key] = r
	}
	return all
}
