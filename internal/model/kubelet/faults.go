package kubelet

import (
	"slices"

	"github.com/raysim/raysim/internal/model"
)

func offerFaults(s *model.Scene) {
	roles := s.Roles()
	for _, role := range roles {
		s.Add(
			model.Fault{Name: role.Who + " is deleted", Steps: model.Do(model.Field("delete", "kind: Pod", role.Fields(), "count: 1"))},
			model.Fault{Name: role.Who + " is OOM-killed", Steps: model.Do(model.Field("fail", role.Fields(), "count: 1", "reason: OOMKilled"))},
		)
	}
	if slices.ContainsFunc(roles, func(r model.Role) bool { return len(r.Pods[0].Spec.Containers) > 1 }) {
		s.Omit("The end of a sidecar: only each pod's first container is killed.")
	}
}
