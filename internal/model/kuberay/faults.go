package kuberay

import (
	"fmt"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

func offerFaults(s *model.Scene) {
	operates := false
	for _, workload := range s.Workloads {
		owner, ofRay := workload.(view.RayOwner)
		if !ofRay {
			continue
		}
		operates = true
		switch w := owner.(type) {
		case *view.RayCluster:
			offerScaling(s, w)
			if recreates(w.Spec.API) {
				offerUpgrades(s, w, nil)
			} else {
				s.Omit("An upgrade of %s: without upgradeStrategy Recreate, a changed template reaches no running pod.", model.Called(w))
			}
		case *view.RayService:
			offerServiceUpgrades(s, w)
		}
		offerSuspension(s, owner)
	}
	if operates {
		s.Add(model.Fault{Name: "KubeRay's operator is restarted", Steps: model.Do("restart: {controller: kuberay, for: 30s}")})
	}
}

// offerScaling moves each group by one worker. Under the autoscaler, all that a user can move is the minimum.
func offerScaling(s *model.Scene, c *view.RayCluster) {
	for i := range c.Spec.Workers {
		group, which := &c.Spec.Workers[i], model.Called(c)
		if len(c.Spec.Workers) > 1 {
			which = fmt.Sprintf("group %s of %s", group.Name, which)
		}
		scale := func(direction string, replicas, least int) {
			set := func(field string, from, to int) string {
				if from == to {
					return ""
				}
				return fmt.Sprintf("spec.workerGroupSpecs.%d.%s: %d", i, field, to)
			}
			patch := model.Setting(c, set("replicas", -1, replicas), set("minReplicas", group.MinReplicas, least),
				set("maxReplicas", group.MaxReplicas, max(group.MaxReplicas, replicas)))
			s.Add(model.Fault{Name: which + " is scaled " + direction, Steps: model.Do(patch), Grows: direction == "up", Once: true})
		}
		switch now := group.DesiredReplicas(); {
		case group.Suspend:
		case c.Spec.Autoscaling:
			scale("up", now+1, now+1)
			if group.MinReplicas > 0 {
				scale("down", now, group.MinReplicas-1)
			}
		default:
			scale("up", now+1, group.MinReplicas)
			if now > 0 {
				scale("down", now-1, min(group.MinReplicas, now-1))
			}
		}
	}
}

func offerServiceUpgrades(s *model.Scene, service *view.RayService) {
	if service.Spec.Strategy == rayv1.RayServiceUpgradeNone {
		s.Omit("An upgrade of %s, whose upgrade strategy is None.", model.Called(service))
		return
	}
	offerUpgrades(s, service, model.When(service, func(live *view.RayService) bool { return live.Status.Upgrading() }))
}

// offerUpgrades changes the head's template in a way that changes nothing else.
func offerUpgrades(s *model.Scene, owner view.RayOwner, landed func(*view.State) bool) {
	_, path := owner.ClusterSpec()
	revise := func(to string) string {
		return model.Setting(owner, path+".headGroupSpec.template.metadata.annotations.raysim/revision: "+to)
	}
	upgrade := model.Fault{
		Name: model.Called(owner) + " is upgraded", Steps: model.Do(revise("upgraded")), Once: true,
		Landed: landed, Unlanded: "KubeRay began no upgrade",
	}
	rollback := upgrade
	rollback.Steps = []model.Step{{Do: revise("mistaken"), Pause: time.Minute}}
	rollback.Undo = &model.Undo{Do: revise("null"), Words: "rolled back"}
	s.Add(upgrade, rollback)
	s.Omit("An upgrade to other code or a larger pod: the new spec differs only in an annotation.")
}

// offerSuspension leaves a queued object to its queue.
func offerSuspension(s *model.Scene, owner view.RayOwner) {
	if view.TicketOf(owner) != nil {
		return
	}
	fault := model.Suspension(owner)
	if service, serves := owner.(*view.RayService); serves {
		fault.Stops, fault.Unlanded = true, "this version of KubeRay does not suspend a RayService"
		fault.Landed = model.When(service, func(live *view.RayService) bool { return live.Spec.Suspend })
	}
	s.Add(fault)
}
