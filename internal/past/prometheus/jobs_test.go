package prometheus

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

const (
	second, minute, hour = time.Second, time.Minute, time.Hour
	honoured             = "namespace=%s pod=%s"
	pushedAside          = "exported_namespace=%s exported_pod=%s namespace=monitoring pod=kube-state-metrics-0"
)

// cluster writes what kube-state-metrics and KubeRay say of some objects, once for each way in which they are scraped.
type cluster struct {
	*store
	namespace string
	ways      []string
	made      int
}

func newCluster() *cluster {
	return &cluster{store: newStore(), namespace: "ml", ways: []string{honoured}}
}

func (c *cluster) tell(metric, pod, labels string, from, to time.Duration, value float64) {
	for _, way := range c.ways {
		c.set(metric+" "+fmt.Sprintf(way, c.namespace, pod)+" "+labels, from, to, value)
	}
}

// life has an object's times. One without an end is deleted while it runs.
type life struct{ made, began, ended, gone time.Duration }

// pod asks for so many CPUs, and takes two seconds from its node to its start.
func (c *cluster) pod(name, owner string, l life, cpus float64) (tell func(metric, labels string, value float64)) {
	c.made++
	kind, ownerName, _ := strings.Cut(owner, "/")
	uid := fmt.Sprint("uid=", c.made, " ")
	tell = func(metric, labels string, value float64) { c.tell(metric, name, uid+labels, l.made, l.gone, value) }
	class, _, _ := strings.Cut(name, "-")
	tell("kube_pod_info", fmt.Sprintf("created_by_kind=%s created_by_name=%s priority_class=%s", kind, ownerName, classes[class]), 1)
	tell("kube_pod_created", "", stamp(l.made))
	tell("kube_pod_container_resource_requests", "container=main resource=cpu", cpus)
	c.tell("kube_pod_status_scheduled_time", name, uid, l.began, l.gone, stamp(l.began))
	c.tell("kube_pod_container_state_started", name, uid+"container=main", l.began+2*second, l.gone, stamp(l.began+2*second))
	c.tell("kube_pod_status_phase", name, uid+"phase=Succeeded", l.made, cmp.Or(l.ended, l.gone), 0)
	if l.ended != 0 {
		c.tell("kube_pod_completion_time", name, uid, l.ended, l.gone, stamp(l.ended))
		c.tell("kube_pod_status_phase", name, uid+"phase=Succeeded", l.ended, l.gone, 1)
	}
	return tell
}

// classes are the priority classes of the pods whose names begin so.
var classes = map[string]string{"urgent": "high", "spare": "low"}

// job is a Job without its pods.
func (c *cluster) job(name string, l life, parallelism float64, queued bool) {
	labels := "job_name=" + name
	c.tell("kube_job_created", "", labels, l.made, l.gone, stamp(l.made))
	c.tell("kube_job_spec_parallelism", "", labels, l.made, l.gone, parallelism)
	c.tell("kube_job_status_start_time", "", labels, l.began, l.gone, stamp(l.began))
	if l.ended != 0 {
		c.tell("kube_job_status_completion_time", "", labels, l.ended, l.gone, stamp(l.ended))
	}
	if queued {
		c.tell("kube_job_status_suspended", "", labels, l.made, l.gone, 0)
	}
}

// queued is a Job that Kueue admitted, with its pods.
func (c *cluster) queued(name string, l life, pods int, cpus float64) (tell func(metric, labels string, value float64)) {
	c.job(name, l, float64(pods), true)
	for i := range pods {
		tell = c.pod(fmt.Sprint(name, "-", c.made, i), "Job/"+name, life{l.began, l.began, l.ended, l.gone}, cpus)
	}
	return tell
}

func (c *cluster) rayJob(name string, l life, workers int) (cluster string) {
	c.made++
	labels, cluster := fmt.Sprint("name=", name, " uid=", c.made), fmt.Sprintf("%s-x%04d", name, c.made)
	c.tell("kuberay_job_deployment_status", "", labels+" deployment_status=Suspended", l.made, l.began, 1)
	c.tell("kuberay_job_deployment_status", "", labels+" deployment_status=Running", l.began, l.ended, 1)
	c.tell("kuberay_job_deployment_status", "", labels+" deployment_status=Complete", l.ended, l.gone, 1)
	c.tell("kuberay_job_execution_duration_seconds", "", labels+" job_deployment_status=Complete retry_count=0",
		l.ended, l.gone, (l.ended - l.began).Seconds())
	running := life{made: l.began, began: l.began, gone: l.ended}
	c.pod(cluster+"-head-abcde", "RayCluster/"+cluster, running, 1)
	for i := range workers {
		c.pod(fmt.Sprintf("%s-gpu-worker-%05d", cluster, i), "RayCluster/"+cluster, running, 4)
	}
	return cluster
}

func (c *cluster) queue(name, cohort string, cpus float64) {
	labels := " namespace=kueue-system cluster_queue=" + name
	c.set("kueue_cluster_queue_nominal_quota flavor=any resource=cpu cohort="+cohort+labels, 0, hour, cpus)
	c.set("kueue_admitted_workloads_total"+labels, 0, hour, 1)
}

func amounts(r view.Resources) (text string) {
	for name, value := range r.All() {
		text += fmt.Sprintf(" %s=%s", name, view.Quantity(name, value))
	}
	return text
}

func jobsOf(record *past.Record) (lines []string) {
	for _, j := range record.Jobs {
		line := fmt.Sprintf("at %s waits %s starts +%s holds %s", j.Submitted.Sub(epoch), j.Admitted.Sub(j.Submitted),
			j.Started.Sub(j.Admitted), j.Ended.Sub(j.Admitted))
		if j.Runtime > 0 {
			line += fmt.Sprint(" runs ", j.Runtime)
		}
		for _, set := range j.PodSets {
			line += fmt.Sprint(", ", set.Count, "x", amounts(set.Requests))
		}
		if j.Queue != "" {
			line += " in " + j.Queue
		}
		if j.Priority != 0 {
			line += fmt.Sprint(" priority ", j.Priority)
		}
		lines = append(lines, line)
	}
	for _, unused := range record.Unused {
		lines = append(lines, fmt.Sprint(unused.Count, " ", unused.Why, ": ", unused.First))
	}
	return lines
}

func TestJobs(t *testing.T) {
	for _, test := range []struct {
		name, want, missed string
		write              func(*cluster)
	}{{
		name: "a Job that one scrape saw, and one across two pages",
		write: func(c *cluster) {
			c.queue("team", "", 8)
			c.queued("brief", life{50 * hour, 50*hour + second, 50*hour + 9*second, 50*hour + 20*second}, 1, 0.5)
			c.queued("long", life{71 * hour, 71*hour + 30*minute, 73 * hour, 74 * hour}, 3, 2)
		},
		want: `at 50h0m0s waits 1s starts +2s holds 8s runs 6s, 1x cpu=500m in team
			at 71h0m0s waits 30m0s starts +2s holds 1h30m0s runs 1h29m58s, 3x cpu=2 in team`,
	}, {
		name: "a name that is used three times, twice in one page",
		write: func(c *cluster) {
			c.queue("team", "", 8)
			c.queued("a.b", life{hour, hour + minute, 2 * hour, 2*hour + minute}, 1, 1)
			c.queued("a.b", life{3 * hour, 3*hour + 2*minute, 4 * hour, 4*hour + minute}, 4, 2)
			c.queued("a.b", life{30 * hour, 30 * hour, 31 * hour, 32 * hour}, 2, 3)
		},
		want: `at 1h0m0s waits 1m0s starts +2s holds 59m0s runs 58m58s, 1x cpu=1 in team
			at 3h0m0s waits 2m0s starts +2s holds 58m0s runs 57m58s, 4x cpu=2 in team
			at 30h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 2x cpu=3 in team`,
	}, {
		name: "a name that is used again after kube-state-metrics has moved",
		write: func(c *cluster) {
			c.queue("team", "", 8)
			c.queued("a", life{hour, hour, 2 * hour, 2*hour + minute}, 1, 1)
			c.ways = []string{c.ways[0] + " instance=new"}
			c.queued("a", life{3 * hour, 3 * hour, 4 * hour, 4*hour + minute}, 1, 2)
		},
		want: `at 1h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=1 in team
			at 3h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=2 in team`,
	}, {
		name: "jobs whose pods are gone, as they were evicted or as the scrapes end",
		write: func(c *cluster) {
			c.set("kube_node_status_allocatable node=a resource=cpu", 0, 3*hour, 4)
			c.job("evicted", life{made: hour, began: hour, gone: 3 * hour}, 1, true)
			c.pod("evicted-1", "Job/evicted", life{made: hour, began: hour, gone: 2 * hour}, 1)
			c.queued("running", life{made: 2 * hour, began: 2 * hour, gone: 3 * hour}, 1, 1)
			c.tell("kuberay_job_deployment_status", "", "name=ray uid=0 deployment_status=Suspended", 2*hour, 3*hour, 1)
			c.pod("ray-abcde-head-abcde", "RayCluster/ray-abcde", life{made: hour, began: hour, gone: 2 * hour}, 1)
		},
		want: "3 jobs were not seen to end: ml/evicted",
	}, {
		name: "a gap in the scrapes over a Job's admission and end",
		write: func(c *cluster) {
			c.down = func(at time.Duration) bool { return at > hour+minute && at < 3*hour }
			c.queue("team", "", 8)
			c.queued("a", life{hour, 2 * hour, 2*hour + 10*minute, 4 * hour}, 2, 1)
		},
		want: `at 1h0m0s waits 1h0m0s starts +2s holds 10m0s runs 9m58s, 2x cpu=1 in team`,
	}, {
		name: "a Job that is deleted as it ends, one that fails, and one that still runs",
		write: func(c *cluster) {
			c.queue("team", "", 8)
			c.queued("deleted", life{made: hour, began: hour, gone: hour + 10*minute + 5*second}, 1, 1)
			c.job("failed", life{made: 2 * hour, began: 2 * hour, gone: 3 * hour}, 1, true)
			c.pod("failed-1", "Job/failed", life{2 * hour, 2 * hour, 2*hour + minute, 3 * hour}, 1)
			c.pod("failed-2", "Job/failed", life{2*hour + 70*second, 2*hour + 70*second, 2*hour + 3*minute, 3 * hour}, 1)
			c.tell("kube_job_failed", "", "job_name=failed condition=true", 2*hour+3*minute, 3*hour, 1)
			c.queued("running", life{made: week - hour, began: week - hour, gone: week}, 1, 1)
		},
		want: `at 1h0m0s waits 0s starts +2s holds 10m6s, 1x cpu=1 in team
			at 2h0m0s waits 0s starts +2s holds 3m0s runs 2m58s, 1x cpu=1 in team
			1 jobs were not seen to end: ml/running`,
	}, {
		name: "a Job whose pods are older than its start, by a second or by an eviction",
		write: func(c *cluster) {
			c.queue("team", "", 8)
			c.job("a", life{hour, 2*hour + second, 3 * hour, 4 * hour}, 1, true)
			c.pod("a-1", "Job/a", life{made: hour, began: hour, gone: hour + 5*minute}, 1)
			c.pod("a-2", "Job/a", life{2 * hour, 2 * hour, 3 * hour, 4 * hour}, 1)
		},
		want: `at 1h0m0s waits 1h0m0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=1 in team
			1 jobs ran more than once, and all but the last run counts as waiting: ml/a`,
	}, {
		name: "without a queue, a job waits for its node",
		write: func(c *cluster) {
			c.job("a", life{hour, hour, 3 * hour, 4 * hour}, 1, false)
			c.pod("a-1", "Job/a", life{hour, 2 * hour, 3 * hour, 4 * hour}, 1)
			tell := c.pod("bare", "<none>/<none>", life{5 * hour, 5*hour + minute, 6 * hour, 7 * hour}, 1)
			tell("kube_pod_container_resource_requests", "container=second resource=nvidia_com_gpu", 2)
			tell("kube_pod_init_container_resource_requests", "container=fetch resource=memory", 1<<30)
			tell("kube_pod_init_container_resource_requests", "container=proxy resource=cpu", 0.25)
			tell("kube_pod_init_container_info", "container=proxy restart_policy=Always", 1)
			crashing := c.pod("crashing", "", life{made: hour, began: hour, gone: 2 * hour}, 1)
			crashing("kube_pod_completion_time", "", stamp(hour+minute))
			c.pod("web-1", "ReplicaSet/web", life{made: 23 * hour, began: 23 * hour, gone: 25 * hour}, 1)
		},
		want: `at 1h0m0s waits 1h0m0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=1
			at 5h0m0s waits 1m0s starts +2s holds 59m0s, 1x cpu=1250m memory=1Gi nvidia.com/gpu=2
			2 ` + otherPods + `: ml/web-1`,
	}, {
		name: "RayJobs of one name, with a submitter, and with workers that come and go",
		write: func(c *cluster) {
			c.queue("team", "", 8)
			c.rayJob("train", life{hour + 6*second, hour + 10*minute, 2 * hour, 2*hour + minute}, 2)
			c.tell("kube_job_owner", "", "job_name=train owner_kind=RayJob", hour+11*minute, 2*hour+minute, 1)
			c.job("train", life{hour + 11*minute, hour + 11*minute, 2 * hour, 2*hour + minute}, 1, false)
			c.pod("train-abcde", "Job/train", life{hour + 11*minute, hour + 11*minute, 2*hour - 3*second, 2*hour + minute}, 0.5)
			name := c.rayJob("train", life{3 * hour, 3 * hour, 4 * hour, 5 * hour}, 1)
			for _, at := range []time.Duration{10 * minute, 12 * minute, 30 * minute} {
				at += 3 * hour
				c.pod(fmt.Sprint(name, "-worker-", at), "RayCluster/"+name, life{made: at, began: at, gone: at + 5*minute}, 4)
			}
			c.rayJob("unseen", life{6 * hour, 6 * hour, 6*hour + 10*second, 7 * hour}, 1)
			c.rayJob("old", life{-hour, hour, 2 * hour, 3 * hour}, 1)
		},
		want: `at 1h0m6s waits 9m54s starts +1m2s holds 50m0s runs 48m55s, 1x cpu=1, 2x cpu=4, 1x cpu=500m in team
			at 3h0m0s waits 0s starts +2s holds 1h0m0s, 1x cpu=1, 3x cpu=4 in team
			1 RayJobs have no cluster of their own that a scrape saw: ml/unseen
			1 jobs were submitted before the scrapes that show them: ml/old`,
	}, {
		name: "a Job that lingers from before the range",
		write: func(c *cluster) {
			c.queued("old", life{-2 * hour, -2 * hour, -hour, hour}, 1, 1)
			c.pod("bare", "", life{hour, hour, 2 * hour, 3 * hour}, 1)
		},
		want: `at 1h0m0s waits 0s starts +2s holds 1h0m0s, 1x cpu=1
			1 jobs ended before the time that was read: ml/old`,
	}, {
		name: "two queues, told by a label",
		write: func(c *cluster) {
			c.queue("red", "", 8)
			c.queue("blue", "", 4)
			c.queued("a", life{hour, hour, 2 * hour, 3 * hour}, 1, 1)("kube_pod_labels", "label_kueue_x_k8s_io_cluster_queue_name=blue", 1)
			c.queued("b", life{2 * hour, 2 * hour, 3 * hour, 4 * hour}, 1, 1)
			c.tell("kube_job_labels", "", "job_name=b label_kueue_x_k8s_io_queue_name=red", 2*hour, 4*hour, 1)
			c.queued("c", life{2 * hour, 2 * hour, 3 * hour, 4 * hour}, 1, 1)
		},
		want: `at 1h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=1 in blue
			at 2h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=1 in red
			1 jobs waited in a queue that no metric names: ml/c`,
	}, {
		name: "a Job that was admitted before it was noted as suspended",
		write: func(c *cluster) {
			c.queue("team", "", 8)
			c.queued("a", life{hour, hour, 2 * hour, 3 * hour}, 1, 1)
			c.queued("b", life{hour, hour, 2 * hour, 3 * hour}, 1, 2)
			c.job("c", life{hour, hour, 2 * hour, 3 * hour}, 1, false)
			c.pod("c-1", "Job/c", life{hour, hour, 2 * hour, 3 * hour}, 3)
		},
		want: `at 1h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=1 in team
			at 1h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=2 in team
			at 1h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=3 in team`,
	}, {
		name: "two queues, and no label",
		write: func(c *cluster) {
			c.queue("red", "", 8)
			c.queue("blue", "", 4)
			c.queued("a", life{hour, hour, 2 * hour, 3 * hour}, 1, 1)
		},
		want:   `at 1h0m0s waits 0s starts +2s holds 1h0m0s runs 59m58s, 1x cpu=1 in all`,
		missed: "--metric-labels-allowlist=pods=[kueue.x-k8s.io/cluster-queue-name]",
	}, {
		name: "priorities, where the scheduler tells them",
		write: func(c *cluster) {
			c.pod("urgent-1", "", life{hour, hour, 2 * hour, 3 * hour}, 1)("kube_pod_resource_request", "priority=1000", 1)
			c.pod("urgent-2", "", life{2 * hour, 2 * hour, 3 * hour, 4 * hour}, 1)
			c.pod("spare-1", "", life{3 * hour, 3 * hour, 4 * hour, 5 * hour}, 1)
		},
		want: `at 1h0m0s waits 0s starts +2s holds 1h0m0s, 1x cpu=1 priority 1000
			at 2h0m0s waits 0s starts +2s holds 1h0m0s, 1x cpu=1 priority 1000
			at 3h0m0s waits 0s starts +2s holds 1h0m0s, 1x cpu=1`,
		missed: "the priority classes low, which are taken as 0",
	}} {
		// Neither the labels of the scrape, a second scrape, another namespace nor a server's limit changes what is read.
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			for _, ways := range [][]string{{honoured}, {pushedAside}, {honoured + " prometheus_replica=0", pushedAside}} {
				c, namespace := newCluster(), ""
				c.ways = ways
				test.write(c)
				if len(ways) > 1 {
					c.namespace, namespace, c.mostSamples = "monitoring", "ml", 200
					c.queued("a", life{hour, hour, hour + minute, hour + 2*minute}, 1, 1)
				}
				record := c.read(t, namespace)
				same(t, jobsOf(record), test.want)
				mentions(t, record.Missed, test.missed)
			}
		})
	}
}

func TestQueues(t *testing.T) {
	c := newCluster()
	const quota = "kueue_cluster_queue_nominal_quota cluster_queue=team cohort=lab "
	c.set(quota+"flavor=spot resource=cpu pod=kueue-0", 0, hour, 100)
	c.set(quota+"flavor=a resource=cpu pod=kueue-0", 0, hour, 1)
	for _, pod := range []string{"pod=kueue-1", "pod=kueue-2"} {
		c.set(quota+"flavor=a resource=cpu "+pod, 30*hour, 31*hour, 4)
		c.set(quota+"flavor=b resource=cpu "+pod, 30*hour, 31*hour, 2.5)
		c.set(quota+"flavor=b resource=nvidia.com/mig-1g.5gb "+pod, 30*hour, 31*hour, 7)
	}
	c.count("kueue_admission_attempt_duration_seconds_sum result=inadmissible", 0, hour, 0.1)
	c.count("kueue_admission_attempt_duration_seconds_sum result=inadmissible", hour, hour+10*minute, 0.8)
	c.set("kueue_preempted_workloads_total preempting_cluster_queue=team", 0, hour, 3)
	c.set("kube_node_status_allocatable node=a resource=nvidia_com_mig_1g_5gb", 0, hour, 7)
	record := c.read(t, "")
	var lines []string
	for _, queue := range record.Queues {
		lines = append(lines, queue.Name+" of "+queue.Cohort+amounts(queue.Nominal))
	}
	same(t, append(lines, "a node"+amounts(record.Pools[0].Allocatable)), `team of lab cpu=6500m nvidia.com/mig-1g.5gb=7
		a node nvidia.com/mig-1g.5gb=7`)
	mentions(t, record.Missed, "the quotas of team changed")
	mentions(t, record.Missed, "for 10m, Kueue spent most of its time")
	mentions(t, record.Missed, "the queues team have preempted")
}

func TestPools(t *testing.T) {
	s := newStore()
	s.down = func(at time.Duration) bool { return at > 23*hour && at < 25*hour }
	node := func(name string, from, to time.Duration, memory float64, more ...string) {
		for _, labels := range []string{" node=" + name, " node=monitor exported_node=" + name} {
			s.set("kube_node_status_allocatable resource=cpu"+labels, from, to, 7.91)
			s.set("kube_node_status_allocatable resource=memory"+labels, from, to, memory)
			for _, text := range more {
				s.set(text+labels, from, to, 1)
			}
		}
	}
	node("a", 20*hour, 28*hour, 32<<30)
	node("b", 20*hour, 28*hour, 32<<30-8192, "kube_node_spec_taint key=node.kubernetes.io/unschedulable effect=NoSchedule")
	node("c", 21*hour, 22*hour, 32<<30)
	node("d", 26*hour, 27*hour, 32<<30)
	s.set("kube_node_spec_taint node=d key=ToBeDeletedByClusterAutoscaler value=1 effect=NoSchedule", 27*hour-minute, 27*hour, 1)
	node("e", 20*hour, 28*hour, 64<<30)
	node("f", 26*hour, 26*hour+20*second, 32<<30, "kube_node_status_allocatable resource=amd_com_gpu",
		"kube_node_spec_taint key=gpu value=yes effect=NoSchedule", "kube_node_labels label_karpenter_sh_nodepool=GPU_spot")
	var lines []string
	for _, pool := range s.read(t, "").Pools {
		lines = append(lines,
			fmt.Sprint(pool.Name, " ", pool.Min, " to ", pool.Max, amounts(pool.Allocatable), " ", pool.Taints, pool.Labels))
	}
	same(t, lines, `cpu-8 2 to 3 cpu=7910m memory=32Gi [] map[]
		cpu-8-2 1 to 1 cpu=7910m memory=64Gi [] map[]
		gpu-spot 0 to 1 cpu=7910m memory=32Gi amd.com/gpu=1 [gpu=yes:NoSchedule] map[karpenter.sh/nodepool:GPU_spot]`)
}
