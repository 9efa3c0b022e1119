package expect

import "github.com/raysim/raysim/internal/view"

var serviceRecord = newRecord("service", fields[*view.RayService]{
	"ready":       flag("ready", (*view.RayService).Serving),
	"healthy":     flag("healthy", (*view.RayService).Healthy),
	"upgrading":   flag("upgrading", func(s *view.RayService) bool { return s.Status.Upgrading() }),
	"rollingBack": flag("rolling back", func(s *view.RayService) bool { return s.Status.RollingBack }),
	"newTrafficPercent": amount("a percentage of traffic on the new cluster", func(s *view.RayService) float64 {
		return float64(max(0, s.Status.Pending.Traffic))
	}),
	"replicas": count("running replica", (*view.RayService).Replicas),
	"upgrades": count("finished upgrade", func(s *view.RayService) int { return s.Status.Upgrades }),
})
