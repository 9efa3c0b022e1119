//go:build lab

package cluster_test

import "strings"

// explainNamespace reads a cluster in which a stranger's pod holds the GPUs that ours needs.
func explainNamespace(s *site) {
	explain := func(args ...string) *process {
		return start(s.t, s.binary, "", append([]string{"explain"}, s.access(args...)...)...)
	}
	explain().ends(0, "RayCluster "+s.namespace+"/theirs")

	const pod = `{apiVersion: v1, kind: Pod, metadata: {name: NAME, namespace: NS},
  spec: {containers: [{name: main, image: none, env: [{name: TOKEN, value: hunter2-hunter2}], resources: {limits: {nvidia.com/gpu: 5}}}]}}`
	holder := s.create(strings.NewReplacer("NAME", "holder", "NS", "default").Replace(pod))
	defer s.remove(holder)
	s.Await(s.t, holder, "status.phase", "Running")
	waiter := s.create(strings.Replace(pod, "NAME", "waiter", 1))
	defer s.remove(waiter)
	s.run(`
- expect: {that: "object('Node', 'gpu-0').status.allocatable['nvidia.com/gpu'] == '8' && size(objects('Pod')) == 0"}`).ends(0)

	writes := s.writes.Load()
	output := explain().ends(1, "Pod "+s.namespace+"/waiter", "nvidia.com/gpu").output()
	if strings.Contains(output, `"object": "Pod holder"`) || strings.Contains(output, "hunter2") || s.writes.Load() != writes {
		s.t.Errorf("it judged another namespace, showed a secret or wrote:\n%s", output)
	}
	explain("--namespace", "nowhere").ends(2, `no namespace "nowhere"`)

	s.asExample()
	explain().ends(3, "may not list the pods")
	s.applyExample("rbac.yaml")
	explain().ends(0, "you may not read", "nodes", "pods in other namespaces", "Insufficient nvidia.com/gpu")
}
