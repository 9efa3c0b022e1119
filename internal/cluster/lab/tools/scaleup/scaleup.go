package main

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/cluster-autoscaler/pkg/cloudprovider"
	testprovider "sigs.k8s.io/cluster-autoscaler/pkg/cloudprovider/test"
	"sigs.k8s.io/cluster-autoscaler/pkg/clusterstate"
	"sigs.k8s.io/cluster-autoscaler/pkg/config"
	"sigs.k8s.io/cluster-autoscaler/pkg/core/podlistprocessor"
	"sigs.k8s.io/cluster-autoscaler/pkg/core/scaleup/orchestrator"
	coretest "sigs.k8s.io/cluster-autoscaler/pkg/core/test"
	coreutils "sigs.k8s.io/cluster-autoscaler/pkg/core/utils"
	"sigs.k8s.io/cluster-autoscaler/pkg/estimator"
	"sigs.k8s.io/cluster-autoscaler/pkg/expander"
	"sigs.k8s.io/cluster-autoscaler/pkg/expander/factory"
	"sigs.k8s.io/cluster-autoscaler/pkg/expander/random"
	"sigs.k8s.io/cluster-autoscaler/pkg/expander/waste"
	podlist "sigs.k8s.io/cluster-autoscaler/pkg/processors/pods"
	processorstest "sigs.k8s.io/cluster-autoscaler/pkg/processors/test"
	"sigs.k8s.io/cluster-autoscaler/pkg/resourcequotas"
	"sigs.k8s.io/cluster-autoscaler/pkg/simulator/framework"
	"sigs.k8s.io/cluster-autoscaler/pkg/simulator/scheduling"
	kubeutil "sigs.k8s.io/cluster-autoscaler/pkg/utils/kubernetes"
	"sigs.k8s.io/cluster-autoscaler/pkg/utils/taints"
)

// options are the defaults of the flags that a scale-up reads.
var options = config.AutoscalingOptions{
	EstimatorName: estimator.BinpackingEstimatorName, ExpendablePodsPriorityCutoff: -10, MaxNodesPerScaleUp: 1000,
	MaxBinpackingTime: 5 * time.Minute, MaxNodeGroupBinpackingDuration: 10 * time.Second,
	NodeGroupDefaults: config.NodeGroupAutoscalingOptions{MaxNodeProvisionTime: 15 * time.Minute},
}

// scaleUp is that half of StaticAutoscaler.RunOnce.
func (a *autoscaler) scaleUp(ctx context.Context, nodes []*corev1.Node, pods []*corev1.Pod) error {
	waiting := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return !unschedulable(pod) })
	if len(waiting) == 0 {
		return nil
	}
	cloud, now := a.cloud(ctx, nodes), time.Now()
	processors, templates := processorstest.NewTestProcessors(options)
	listers := kubeutil.NewListerRegistry(nil, nil, kubeutil.NewTestPodLister(pods), nil, nil, nil, nil, nil, nil)
	c, err := coretest.NewScaleTestAutoscalingContext(options, a.client, listers, cloud, nil, nil, templates)
	if err != nil {
		return err
	}
	c.Recorder = &record.FakeRecorder{}
	c.ExpanderStrategy, err = a.expander()
	if err != nil {
		return err
	}
	err = c.ClusterSnapshot.SetClusterState(ctx, nodes, kubeutil.ScheduledPods(pods), nil, nil)
	if err != nil {
		return err
	}
	failure := templates.Recompute(ctx, &c, nodes, nil, taints.TaintConfig{}, now)
	if failure != nil {
		return failure
	}
	registry := clusterstate.NewClusterStateRegistry(cloud, c.LogRecorder, coretest.NewBackoff(), processors.NodeGroupConfigProcessor,
		templates, clusterstate.WithScaleStateNotifier(processors.ScaleStateNotifier))
	err = registry.UpdateNodes(ctx, nodes, now)
	if err != nil {
		return err
	}
	waiting, err = podlist.NewCombinedPodListProcessor([]podlist.PodListProcessor{
		podlistprocessor.NewFilterOutExpendablePodListProcessor(),
		podlistprocessor.NewFilterOutSchedulablePodListProcessor(scheduling.ScheduleAnywhere),
	}).Process(ctx, &c, waiting)
	if err != nil || len(waiting) == 0 || allNew(waiting, now) {
		return err
	}
	estimate, err := newEstimator()
	if err != nil {
		return err
	}
	o := orchestrator.New()
	o.Initialize(&c, processors, registry, estimate, taints.TaintConfig{}, resourcequotas.NewTrackerFactory(resourcequotas.TrackerOptions{
		QuotaProvider: resourcequotas.NewCloudQuotasProvider(cloud), CustomResourcesProcessor: processors.CustomResourcesProcessor,
	}))
	_, failure = o.ScaleUp(ctx, waiting, nodes, nil, templates.GetNodeInfos(), false)
	if failure != nil {
		return failure
	}
	return nil
}

func unschedulable(pod *corev1.Pod) bool {
	waits := pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil
	return waits && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse && c.Reason == corev1.PodReasonUnschedulable
	})
}

func allNew(pods []*corev1.Pod, now time.Time) bool {
	hasGPU, oldestWithGPU := coreutils.GetOldestCreateTimeWithGpu(pods)
	return now.Sub(coreutils.GetOldestCreateTime(pods)) < 2*time.Second || hasGPU && now.Sub(oldestWithGPU) < 30*time.Second
}

func (a *autoscaler) cloud(ctx context.Context, nodes []*corev1.Node) *testprovider.TestCloudProvider {
	templates := map[string]*framework.NodeInfo{}
	grow := func(name string, by int) (err error) {
		p := &a.Pools[slices.IndexFunc(a.Pools, func(p pool) bool { return p.Name == name })]
		for ; by > 0 && err == nil; by-- {
			err = a.addNode(ctx, p)
		}
		return err
	}
	cloud := testprovider.NewTestCloudProviderBuilder().WithOnScaleUp(grow).WithMachineTemplates(templates).Build()
	cloud.SetResourceLimiter(cloudprovider.NewResourceLimiter(nil, nil))
	for _, p := range a.Pools {
		members := slices.DeleteFunc(slices.Clone(nodes), func(node *corev1.Node) bool { return !p.has(node) })
		templates[p.Name] = framework.NewNodeInfo(&p.Template, nil)
		cloud.AddNodeGroup(p.Name, p.Min, p.Max, len(members))
		for _, node := range members {
			node.Spec.ProviderID = node.Name // As the provider names its instances.
			cloud.AddNode(p.Name, node)
		}
	}
	return cloud
}

func (a *autoscaler) expander() (expander.Strategy, error) {
	known := factory.NewFactory()
	known.RegisterFilter(expander.RandomExpanderName, random.NewFilter)
	known.RegisterFilter(expander.LeastWasteExpanderName, waste.NewFilter)
	strategy, err := known.Build([]string{a.Expander})
	if err != nil {
		return nil, err
	}
	return strategy, nil
}

func newEstimator() (estimator.EstimatorBuilder, error) {
	limiter := estimator.NewThresholdBasedEstimationLimiter([]estimator.Threshold{
		estimator.NewStaticThreshold(options.MaxNodesPerScaleUp, options.MaxNodeGroupBinpackingDuration),
		estimator.NewSngCapacityThreshold(), estimator.NewClusterCapacityThreshold(),
	})
	return estimator.NewEstimatorBuilder(options.EstimatorName, limiter, estimator.NewDecreasingPodOrderer(), nil, false)
}
