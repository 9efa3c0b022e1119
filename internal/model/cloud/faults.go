package cloud

import "github.com/raysim/raysim/internal/model"

func offerFaults(s *model.Scene) {
	for _, host := range s.Hosts() {
		s.Add(model.Fault{Name: host.Which + " is reclaimed", Steps: model.Do(model.Field("fail", host.Fields(), "notice: 2m")), TakesNode: true})
	}
}
