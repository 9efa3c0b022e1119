package placement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

var (
	nodesText   = regexp.MustCompile(`^0/\d+ nodes are (?:un)?available: (\d+ .*?)\.(?: |$)`)
	countedText = regexp.MustCompile(`^(\d+) (.*)$`)
)

// Observe reads the nodes' complaints back from a scheduler's message. It is nil for a message without any.
func Observe(message string) (h Histogram) {
	list := nodesText.FindStringSubmatch(message)
	if list == nil {
		return nil
	}
	for part := range strings.SplitSeq(list[1], ", ") {
		if counted := countedText.FindStringSubmatch(part); counted != nil {
			nodes, _ := strconv.Atoi(counted[1])
			h.Add(nodes, observeComplaint(counted[2]))
		}
	}
	return h
}

func observeComplaint(text string) Complaint {
	if i := slices.Index(reasonTexts[:], text); i > 0 && text != "" {
		return Complaint{Reason: Reason(i)}
	}
	if name, found := strings.CutPrefix(text, insufficient); found {
		return Lacks(corev1.ResourceName(name))
	}
	if taint, found := strings.CutPrefix(text, namedTaint); found {
		return Complaint{Tainted, taint}
	}
	if text == tooManyPods {
		return Lacks(corev1.ResourcePods)
	}
	return Said(text)
}

// Unknown reports whether some node has a complaint that no filter here makes.
func (h Histogram) Unknown() bool {
	for _, b := range h {
		if b.Reason == 0 {
			return true
		}
	}
	return false
}
