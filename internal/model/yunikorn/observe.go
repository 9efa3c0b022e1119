package yunikorn

import (
	"strings"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

func observe(pod *view.Pod, message string, _ *convert.Restorer) view.Reason {
	switch {
	case pod.Spec.SchedulerName != Name:
	case strings.Contains(message, waitsForRoom):
		return &noNode{}
	case strings.Contains(message, "quota"):
		return &overMax{}
	}
	return nil
}
