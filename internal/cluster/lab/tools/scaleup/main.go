// Command scaleup runs Cluster Autoscaler's scale-up against the lab. Its cloud makes a Ready Node at once.
//
// Cluster Autoscaler's own command cannot be built from published modules, so this loop calls its orchestrator.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

const scanInterval = 10 * time.Second

// settings are lab.ScaleUpOptions.
type settings struct {
	Expander string
	Pools    []pool
}

type pool struct {
	Name     string
	Min, Max int
	Template corev1.Node
}

func (p *pool) has(node *corev1.Node) bool {
	end := strings.LastIndexByte(node.Name, '-')
	return end >= 0 && node.Name[:end] == p.Name
}

type autoscaler struct {
	settings
	client kubernetes.Interface
	// made is the number of each pool's next node.
	made map[string]int
}

func main() {
	flag.Parse()
	log.Fatal(run(context.Background(), flag.Arg(0)))
}

func run(ctx context.Context, path string) error {
	a := &autoscaler{made: map[string]int{}}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	err = json.Unmarshal(text, &a.settings)
	if err != nil {
		return err
	}
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	if err != nil {
		return err
	}
	config.QPS = -1
	a.client, err = kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	log.Print("scanning")
	for err == nil {
		time.Sleep(scanInterval)
		err = a.scan(ctx)
	}
	return err
}

func (a *autoscaler) scan(ctx context.Context) error {
	nodes, err := a.client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	pods, err := a.client.CoreV1().Pods("").List(ctx, metav1.ListOptions{FieldSelector: "status.phase!=Succeeded,status.phase!=Failed"})
	if err != nil {
		return err
	}
	for _, p := range a.Pools {
		size := 0
		for i := range nodes.Items {
			if p.has(&nodes.Items[i]) {
				size++
			}
		}
		a.made[p.Name] = max(a.made[p.Name], size)
	}
	return a.scaleUp(ctx, pointers(nodes.Items), pointers(pods.Items))
}

func pointers[T any](items []T) []*T {
	all := make([]*T, len(items))
	for i := range items {
		all[i] = &items[i]
	}
	return all
}

func (a *autoscaler) addNode(ctx context.Context, p *pool) error {
	node := p.Template.DeepCopy()
	node.Name = fmt.Sprint(p.Name, "-", a.made[p.Name])
	node.Labels[corev1.LabelHostname] = node.Name
	a.made[p.Name]++
	_, err := a.client.CoreV1().Nodes().Create(ctx, node, metav1.CreateOptions{})
	return err
}
