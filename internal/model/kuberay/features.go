package kuberay

import "github.com/raysim/raysim/internal/feature"

var (
	features feature.List

	wholeServiceNames         = features.New("WholeServiceNames", feature.KubeRay, feature.Version{1, 4})
	releasesFinishedGroups    = features.New("ReleasesGroupsOfFinishedJobs", feature.KubeRay, feature.Version{1, 6})
	shrinksReleasedGroups     = features.New("ShrinksReleasedGroups", feature.KubeRay, feature.Version{1, 6, 1})
	releasesSuspendedJobs     = features.New("ReleasesGroupsOfSuspendedJobs", feature.KubeRay, feature.Version{1, 7})
	statusCheckTimesOut       = features.New("JobStatusCheckTimeout", feature.KubeRay, feature.Version{1, 7})
	incrementalByDefault      = features.New("RayServiceIncrementalUpgrade", feature.KubeRay, feature.Version{1, 7})
	keepsSuspendOfClusters    = features.New("RayServiceKeepsSuspendOfClusters", feature.KubeRay, feature.Version{1, 7})
	priorityQueue             = features.New("PriorityQueue", feature.KubeRay, feature.Version{1, 7})
	releasesSuspendedClusters = features.New("ReleasesGroupsOfSuspendedClusters", feature.KubeRay, feature.Version{1, 8})
	subGroupPolicy            = features.New("SubGroupPolicy", feature.KubeRay, feature.Version{1, 8})
	resumesWhenUnset          = features.New("ResumesWhenSuspendIsUnset", feature.KubeRay, feature.Version{1, 8})
	groupsFailAlone           = features.New("GroupsFailAlone", feature.KubeRay, feature.Version{1, 8})
	uniqueGroupNames          = features.New("UniqueGroupNames", feature.KubeRay, feature.Version{1, 8})
	suspendsNewJobs           = features.New("SuspendsNewJobsAtOnce", feature.KubeRay, feature.Version{1, 8})
	failsForgottenJobs        = features.New("FailsForgottenJobs", feature.KubeRay, feature.Version{1, 8})
	v2MayRestart              = features.New("AutoscalerV2PodsMayRestart", feature.KubeRay, feature.Version{1, 8})
	raySurvivesRestart        = features.New("RayNodesSurviveARestart", feature.Ray, feature.Version{2, 56})

	fieldsOf16 = features.New("FieldsOfKubeRay1.6", feature.KubeRay, feature.Version{1, 6})
	fieldsOf17 = features.New("FieldsOfKubeRay1.7", feature.KubeRay, feature.Version{1, 7})
	fieldsOf18 = features.New("FieldsOfKubeRay1.8", feature.KubeRay, feature.Version{1, 8})
)
