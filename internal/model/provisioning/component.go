package provisioning

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
)

// Component describes what serves ProvisioningRequests.
func Component() *model.Component {
	return &model.Component{
		Name: "Cluster Autoscaler's provisioning", Codes: codes, Fact: fact,
		API: convert.Part{Kinds: []*convert.Mapping{kind}, Fields: fields},
	}
}

func fact(obj convert.APIObject) *model.Fact {
	request, isRequest := obj.(*apiRequest)
	if !isRequest {
		return nil
	}
	var pods []int32
	for _, set := range request.Spec.PodSets {
		pods = append(pods, set.Count)
	}
	holds := func(condition string) bool { return meta.IsStatusConditionTrue(request.Status.Conditions, condition) }
	return &model.Fact{Section: "provisioningRequests", Fields: struct {
		Pods        []int32 `json:"pods"`
		Provisioned bool    `json:"provisioned"`
		Failed      bool    `json:"failed"`
	}{pods, holds(provisioned), holds(failed)}}
}
