package nodelifecycle

import (
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// endedPods is a node's note of its pods that have ended, which it no longer lists. It only names them, so it keeps none that has gone.
type endedPods []endedPod

type endedPod struct {
	key view.Key
	uid uint64
}

func (e endedPod) find(state *view.State) *view.Pod {
	if pod := view.Get[*view.Pod](state, e.key); pod != nil && pod.UID == e.uid {
		return pod
	}
	return nil
}

func noteEnded(state *view.State, pod *view.Pod) {
	ended := view.NoteOf[endedPods](pod.Status.Node)
	if ended == nil {
		ended = &endedPods{}
		view.SetNote(pod.Status.Node, ended)
	}
	if len(*ended) == cap(*ended) {
		*ended = slices.DeleteFunc(*ended, func(e endedPod) bool { return e.find(state) == nil })
		*ended = slices.Grow(*ended, len(*ended))
	}
	*ended = append(*ended, endedPod{pod.Key, pod.UID})
}

// endedOn lists the pods that are still there, in the order in which they ended.
func endedOn(state *view.State, node *view.Node) (pods []*view.Pod) {
	ended := view.NoteOf[endedPods](node)
	for i := 0; ended != nil && i < len(*ended); i++ {
		if pod := (*ended)[i].find(state); pod != nil {
			pods = append(pods, pod)
		}
	}
	return pods
}
