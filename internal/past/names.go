package past

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/raysim/raysim/internal/view"
)

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// Name makes a user's text fit to name an object, a label or a parameter.
func Name(text string) string {
	const longest = 40
	name := notInName.ReplaceAllString(strings.ToLower(text), "-")
	return cmp.Or(strings.Trim(name[:min(len(name), longest)], "-"), "x")
}

// QueueLabel names the LocalQueue of a job.
const QueueLabel = "kueue.x-k8s.io/queue-name"

// RequestsOf lets a limit stand in for a request that is missing, as the API server does.
func RequestsOf(pod *view.PodSpec) view.Resources {
	requests := pod.Requests.Clone()
	for name, limit := range pod.Limits.All() {
		if requests.Get(name) == 0 {
			requests.AddAmount(name, limit)
		}
	}
	return requests
}

// LoadName is that of one of so many loads in a scenario. Its application may be unknown.
func LoadName(index, loads int, application string) string {
	switch {
	case loads == 1:
		return "main"
	case application != "":
		return Name(application)
	}
	return fmt.Sprint("load", index+1)
}
