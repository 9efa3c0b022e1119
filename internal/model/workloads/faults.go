package workloads

import (
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

func offerFaults(s *model.Scene) {
	for _, workload := range s.Workloads {
		switch w := workload.(type) {
		case *view.Deployment:
			restart := model.Setting(w, "spec.template.metadata.annotations.raysim/revision: upgraded")
			s.Add(model.Fault{Name: model.Called(w) + " is upgraded", Steps: model.Do(restart), Once: true})
		case *view.Job:
			if view.TicketOf(w) == nil {
				s.Add(model.Suspension(w))
			}
		}
	}
}
