package spec

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"
)

// YuniKorn is the one partition of its queues.yaml. Without either field, each namespace has a queue with no limit.
type YuniKorn struct {
	PlacementRules []YuniKornRule  `json:"placementrules"`
	Queues         []YuniKornQueue `json:"queues"`
}

// YuniKornRule sends an application to the queue that it names, to that of its namespace, or to a fixed one.
type YuniKornRule struct {
	Name   string `json:"name" want:"required" oneOf:"provided tag fixed"`
	Value  string `json:"value"`
	Create bool   `json:"create"`
}

// YuniKornQueue is a queue with those below it.
type YuniKornQueue struct {
	Name            string            `json:"name" want:"required"`
	Parent          bool              `json:"parent"`
	Resources       YuniKornResources `json:"resources"`
	MaxApplications int               `json:"maxapplications"`
	Properties      map[string]string `json:"properties"`
	Queues          YuniKornQueues    `json:"queues"`
}

// YuniKornQueues are the queues below another.
type YuniKornQueues []YuniKornQueue

// YuniKornResources have vcore for CPUs. What is guaranteed counts only in preemption, which is not modelled.
type YuniKornResources struct {
	Max        map[string]resource.Quantity `json:"max"`
	Guaranteed map[string]resource.Quantity `json:"guaranteed"`
}

// UseYuniKorn starts YuniKorn.
func (e *Environment) UseYuniKorn() {
	if e.YuniKorn == nil {
		e.YuniKorn = &YuniKorn{}
	}
}

// yuniKornSettingsIn is the data of an object that is YuniKorn's ConfigMap, or nil.
func yuniKornSettingsIn(object *node) *node {
	if object.get("kind").scalar() != "ConfigMap" || !strings.HasPrefix(object.get("metadata").get("name").scalar(), "yunikorn") {
		return nil
	}
	return object.get("data")
}

// configureYuniKorn reads its queues.yaml, unless the environment states the queues.
func (d *decoder) configureYuniKorn(settings *node) {
	if gangsOff := settings.get("service.disableGangScheduling"); strings.EqualFold(gangsOff.scalar(), "true") {
		d.env.warn(gangsOff.Position, "YuniKorn", "service.disableGangScheduling is not modelled: gangs get placeholders all the same")
	}
	file := settings.get("queues.yaml")
	if file == nil || d.env.stated.get("yunikorn") != nil {
		return
	}
	var config struct {
		Partitions []YuniKorn `json:"partitions"`
	}
	err := yaml.Unmarshal([]byte(file.text), &config)
	if err != nil || len(config.Partitions) == 0 {
		d.env.warn(file.Position, "YuniKorn", "this queues.yaml cannot be read as YuniKorn's, and is not modelled: no queue has a limit")
		return
	}
	d.env.YuniKorn = &config.Partitions[0]
	unmodelled := func(r YuniKornRule) bool { return r.Name == "user" || r.Name == "tag" && r.Value != "namespace" }
	if slices.ContainsFunc(d.env.YuniKorn.PlacementRules, unmodelled) {
		d.env.warn(file.Position, "YuniKorn", "a placement rule by user or by another tag than the namespace is not modelled: it matches nothing")
	}
}
