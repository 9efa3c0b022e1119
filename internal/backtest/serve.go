package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/cluster/lab/realray"
)

// What is played on Serve: each rate for so long, with every so many requests asking for a failure.
var serveRates = []int{5, 20}

const (
	rateLasts   = 3 * time.Minute
	failEvery   = 20
	handlerTime = 1200 * time.Millisecond
	replicas    = 2
)

// The handler also stands in for vLLM. It reports fixed figures under vLLM's names, through Ray's own exporter.
const serveManifests = `apiVersion: v1
kind: ConfigMap
metadata: {name: app, namespace: default}
data:
  shop.py: |
    import asyncio

    from ray import serve
    from ray.util.metrics import Counter, Gauge, Histogram
    from starlette.responses import Response


    @serve.deployment
    class Model:
        async def __call__(self, request):
            await asyncio.sleep(%[1]g)
            return Response("", 500 if "fail" in request.query_params else 200)


    TAGS = {"model_name": "small", "engine": "0"}
    FIGURES = {
        "request_prompt_tokens": 700, "request_generation_tokens": 101, "time_to_first_token_seconds": 0.5,
        "request_time_per_output_token_seconds": 0.025, "e2e_request_latency_seconds": 3,
    }


    @serve.deployment
    class Engine:
        def __init__(self):
            bounds = [m * 10.0**e for e in range(-2, 4) for m in (1, 2, 5)]
            self.histograms = {n: Histogram("vllm_" + n, n, bounds, tuple(TAGS)) for n in FIGURES}
            self.counters = {n: Counter("vllm_" + n, n, tuple(TAGS)) for n in ("prompt_tokens", "generation_tokens")}
            self.gauges = {n: Gauge("vllm_num_requests_" + n, n, tuple(TAGS)) for n in ("running", "waiting")}
            self.running = 0

        def enter(self, count):
            self.running += count
            self.gauges["running"].set(self.running, TAGS)
            self.gauges["waiting"].set(0, TAGS)

        async def __call__(self, request):
            self.enter(1)
            await asyncio.sleep(FIGURES["e2e_request_latency_seconds"])
            self.enter(-1)
            for name, value in FIGURES.items():
                self.histograms[name].observe(value, TAGS)
            for name, counter in self.counters.items():
                counter.inc(FIGURES["request_" + name], TAGS)


    app, chat = Model.bind(), Engine.bind()
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: web, namespace: default}
spec:
  serveConfigV2: |
    applications:
      - name: shop
        import_path: shop:app
        route_prefix: /shop
        deployments: [{name: Model, num_replicas: %[2]d, max_ongoing_requests: 50, ray_actor_options: {num_cpus: 0}}]
      - name: chat
        import_path: shop:chat
        route_prefix: /chat
        deployments: [{name: Engine, max_ongoing_requests: 50, ray_actor_options: {num_cpus: 0}}]
  rayClusterConfig:
    rayVersion: 2.52.1
    headGroupSpec:
      rayStartParams: {num-cpus: "1"}
      template:
        spec:
          containers:
            - name: ray
              image: rayproject/ray:2.52.1
              resources: {requests: {cpu: 2, memory: 4Gi}}
              env: [{name: PYTHONPATH, value: /run/app}]
              volumeMounts: [{name: app, mountPath: /run/app}]
          volumes: [{name: app, configMap: {name: app}}]`

const (
	chatRate = 4
	// barePod runs without a queue, on the one node that has GPUs.
	barePod = `{apiVersion: v1, kind: Pod, metadata: {name: bare, namespace: default, annotations: {raysim/runtime: 25s}},
  spec: {restartPolicy: Never, tolerations: [{operator: Exists}],
    containers: [{name: main, image: none, resources: {limits: {nvidia.com/gpu: 2}}}]}}`
)

// sideJobs go to two queues. The first two have one name.
var sideJobs = []job{
	{name: "nightly", queue: "red", runtime: 20 * time.Second, pods: 2, cpus: 1},
	{name: "nightly", queue: "red", runtime: 35 * time.Second, pods: 1, cpus: 2},
	{name: "train", queue: "blue", runtime: 50 * time.Second, pods: 3, cpus: 1, ray: true},
}

// playServe sends known loads to real Serve, and plays a few jobs meanwhile. Everything is scraped twice, and with its queue's label.
func playServe(ctx context.Context, folder string) error {
	err := realray.Check()
	if err != nil {
		return err
	}
	c, err := start(ctx, realray.New(os.Stderr))
	if err != nil {
		return err
	}
	defer c.Close()
	var proxy, exporter string
	return inTurn(
		func() error {
			return c.Create(ctx, flavorManifest,
				fmt.Sprintf(queueManifests, "red", 4, "cohortName: lab,"), fmt.Sprintf(queueManifests, "blue", 8, "cohortName: lab,"),
				fmt.Sprintf(nodeManifest, "cpu-0", "", ""), fmt.Sprintf(nodeManifest, "cpu-1", "", ""),
				fmt.Sprintf(nodeManifest, "gpu-0", "{key: nvidia.com/gpu, effect: NoSchedule}", "nvidia.com/gpu: 4"),
				fmt.Sprintf(serveManifests, handlerTime.Seconds(), replicas))
		},
		func() error { return c.awaitServe(ctx, &proxy, &exporter) },
		func() error {
			return c.monitor(ctx, folder,
				lab.MonitorOptions{Labels: "pods=[kueue.x-k8s.io/cluster-queue-name]", Ray: exporter, Twice: true})
		},
		func() error { return sleep(ctx, time.Minute) },
		func() error {
			var shop, chat, side error
			var all sync.WaitGroup
			all.Go(func() { shop = send(ctx, "http://"+proxy+"/shop", serveRates, failEvery) })
			all.Go(func() { chat = send(ctx, "http://"+proxy+"/chat", []int{chatRate, chatRate}, 0) })
			side = c.playSideJobs(ctx)
			all.Wait()
			return errors.Join(shop, chat, side)
		},
		func() error { return sleep(ctx, time.Minute) },
		func() error { return c.keep(ctx, folder) },
	)
}

// awaitServe gives the loopback addresses of Serve's proxy and of the head's metrics.
func (c *cluster) awaitServe(ctx context.Context, proxy, exporter *string) error {
	return wait.PollUntilContextCancel(ctx, 2*time.Second, false, func(ctx context.Context) (bool, error) {
		services := c.client.Resource(rayJobs.GroupVersion().WithResource("rayservices")).Namespace("default")
		service, err := services.Get(ctx, "web", metav1.GetOptions{})
		if err != nil {
			return false, err
		}
		state, _, _ := unstructured.NestedString(service.Object, "status", "serviceStatus")
		ip, _, _ := unstructured.NestedString(service.Object, "status", "activeServiceStatus", "rayClusterStatus", "head", "podIP")
		*proxy, _ = c.Resolve(ip + ":8000")
		*exporter, _ = c.Resolve(ip + ":8080")
		return state == "Running" && *proxy != "", c.Err()
	})
}

func (c *cluster) playSideJobs(ctx context.Context) error {
	return inTurn(
		func() error { return c.Create(ctx, barePod, sideJobs[0].manifest(), sideJobs[2].manifest()) },
		func() error { return c.awaitWorkloads(ctx, 2) },
		func() error {
			options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
			return c.client.Resource(batchJobs).Namespace("default").Delete(ctx, sideJobs[0].name, options)
		},
		func() error { return sleep(ctx, 5*time.Second) },
		func() error { return c.Create(ctx, sideJobs[1].manifest(), fmt.Sprintf(nodeManifest, "cpu-2", "", "")) },
	)
}

// send keeps each rate for rateLasts, at even gaps.
func send(ctx context.Context, url string, rates []int, failEvery int) error {
	var all sync.WaitGroup
	var mu sync.Mutex
	var failure error
	due, sent := time.Now(), 0
	for _, rate := range rates {
		for range rate * int(rateLasts.Seconds()) {
			due = due.Add(time.Second / time.Duration(rate))
			if sleep(ctx, time.Until(due)) != nil {
				break
			}
			sent++
			target, want := url, http.StatusOK
			if failEvery > 0 && sent%failEvery == 0 {
				target, want = url+"?fail", http.StatusInternalServerError
			}
			all.Go(func() {
				err := get(ctx, target, want)
				mu.Lock()
				defer mu.Unlock()
				failure = cmp.Or(failure, err)
			})
		}
	}
	all.Wait()
	return cmp.Or(ctx.Err(), failure)
}

func get(ctx context.Context, url string, want int) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	if response.StatusCode != want {
		return fmt.Errorf("%s answers %s", url, response.Status)
	}
	return err
}
