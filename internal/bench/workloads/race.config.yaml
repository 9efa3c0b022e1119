maximumSchedulingRate: "+inf"
maximumSchedulingBurst: 1000000000
maximumPerQueueSchedulingRate: "+inf"
maximumPerQueueSchedulingBurst: 1000000000
supportedResourceTypes: [{name: memory, resolution: "1"}, {name: cpu, resolution: 1m}]
indexedResources: [{name: cpu, resolution: "1"}, {name: memory, resolution: 1Mi}]
dominantResourceFairnessResourcesToConsider: [cpu, memory]
maxQueueLookback: 1000
priorityClasses: {usual: {priority: 1000, preemptible: false}}
defaultPriorityClassName: usual
