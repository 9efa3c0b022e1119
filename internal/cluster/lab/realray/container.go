package realray

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/cluster/lab"
)

var (
	//go:embed scripts/contain
	containScript string
	//go:embed scripts/ray
	rayScript string
)

const (
	defaultAgentPort = 52365
	accountFolder    = "secrets/kubernetes.io/serviceaccount/"
)

func searchPath() string { return os.Getenv("PATH") + ":/usr/sbin:/sbin:" + Ray.Path("bin") }

// agentPort is the usual one on a head. Workers share its network, so each needs another.
func (p *rayPod) agentPort() int {
	if lab.IsHead(p.Pod) {
		return defaultAgentPort
	}
	const first, count = 20_000, 10_000 // Below the ports that the kernel hands out.
	ip := p.ip.As4()
	return first + (int(ip[2])<<8+int(ip[3]))%count
}

// furnish writes the files that the pod's containers find under /run.
func (p *rayPod) furnish(ctx context.Context) error {
	hosts := fmt.Sprintf("127.0.0.1 localhost\n%s %s\n", p.ip, p.Name)
	for _, variable := range p.Spec.Containers[0].Env {
		if variable.Name == "FQ_RAY_IP" {
			hosts += fmt.Sprintf("%s %s\n", p.network.head, variable.Value)
		}
	}
	files := map[string]string{
		"hosts": hosts, "nsswitch.conf": "hosts: files\n", "bin/contain": containScript, "bin/ray": rayScript,
		// Without this file, the dashboard asks the clouds' metadata addresses where it runs.
		"ray_bootstrap_config.yaml": "{}\n",
	}
	if err := errors.Join(p.addToken(ctx, files), p.addConfigMaps(ctx, files)); err != nil {
		return err
	}
	for name, content := range files {
		file := filepath.Join(p.dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o700)); err != nil {
			return err
		}
	}
	return nil
}

// addToken gives the autoscaler the rights that KubeRay granted it, and no others.
func (p *rayPod) addToken(ctx context.Context, files map[string]string) error {
	if p.Spec.ServiceAccountName == "" {
		return nil
	}
	const day = 24 * 60 * 60
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(day))}}
	reply, err := p.client.CoreV1().ServiceAccounts(p.Namespace).CreateToken(ctx, p.Spec.ServiceAccountName, request, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	files[accountFolder+"token"], files[accountFolder+"ca.crt"] = reply.Status.Token, string(p.lab.Config.CAData)
	return nil
}

func (p *rayPod) addConfigMaps(ctx context.Context, files map[string]string) error {
	for _, mount := range p.Spec.Containers[0].VolumeMounts {
		i := slices.IndexFunc(p.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })
		if i < 0 || p.Spec.Volumes[i].EmptyDir != nil {
			continue
		}
		source := p.Spec.Volumes[i].ConfigMap
		folder, underRun := strings.CutPrefix(path.Clean(mount.MountPath), "/run/")
		if source == nil || len(source.Items) > 0 || mount.SubPath != "" || !underRun {
			return fmt.Errorf("volume %s: the lab can mount only a whole ConfigMap, in a folder under /run", mount.Name)
		}
		configMap, err := p.client.CoreV1().ConfigMaps(p.Namespace).Get(ctx, source.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		for name, content := range configMap.Data {
			files[path.Join(folder, name)] = content
		}
	}
	return nil
}

var reference = regexp.MustCompile(`\$\(\w+\)`)

// resolve returns a container's environment and command, with its $(NAME) references replaced.
func (p *rayPod) resolve(ctx context.Context, container *corev1.Container) (env, command []string, err error) {
	if len(container.Command) == 0 || len(container.EnvFrom) > 0 {
		return nil, nil, errors.New("the lab has no images and no envFrom, so it needs a command and plain variables")
	}
	values := map[string]string{}
	expand := func(text string) string {
		return reference.ReplaceAllStringFunc(text, func(written string) string {
			if value, ok := values[strings.Trim(written, "$()")]; ok {
				return value
			}
			return written
		})
	}
	for _, variable := range container.Env {
		value := expand(variable.Value)
		if variable.ValueFrom != nil {
			value, err = p.valueFrom(ctx, variable.ValueFrom)
			if err != nil {
				return nil, nil, fmt.Errorf("variable %s: %w", variable.Name, err)
			}
		}
		values[variable.Name], env = value, append(env, variable.Name+"="+value)
	}
	for _, word := range slices.Concat(container.Command, container.Args) {
		command = append(command, expand(word))
	}
	return append(env, p.labEnv()...), command, nil
}

func (p *rayPod) valueFrom(ctx context.Context, source *corev1.EnvVarSource) (string, error) {
	if key := source.SecretKeyRef; key != nil {
		secret, err := p.client.CoreV1().Secrets(p.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
		if err != nil {
			return "", err
		}
		return string(secret.Data[key.Key]), nil
	}
	if source.FieldRef != nil {
		if label, ok := strings.CutPrefix(source.FieldRef.FieldPath, "metadata.labels['"); ok {
			return p.Labels[strings.TrimSuffix(label, "']")], nil
		}
		fields := map[string]string{
			"metadata.name": p.Name, "metadata.namespace": p.Namespace, "spec.nodeName": p.Spec.NodeName, "status.podIP": p.ip.String(),
		}
		if value, ok := fields[source.FieldRef.FieldPath]; ok {
			return value, nil
		}
	}
	return "", errors.New("the lab fills in only a Secret's key, and a pod's name, namespace, labels, node and address")
}

// labEnv comes last, so that no manifest undoes it.
func (p *rayPod) labEnv() []string {
	// The object store would otherwise take 30% of the machine's memory for each pod. Port 0 is any free one.
	flags := fmt.Sprintf("--node-ip-address=%s --dashboard-agent-listen-port=%d", p.ip, p.agentPort()) +
		" --object-store-memory=100000000 --min-worker-port=0 --max-worker-port=0"
	if !lab.IsHead(p.Pod) {
		flags += " --metrics-export-port=0"
	}
	return []string{
		"PATH=/run/bin:" + Ray.Path("bin") + ":" + searchPath(), "HOME=/run", "TMPDIR=/run", "RAY_TMPDIR=/run",
		"RAYSIM_START_FLAGS=" + flags, "RAYSIM_POD_IP=" + p.ip.String(),
		"RAY_USAGE_STATS_ENABLED=0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0", "GRPC_DNS_RESOLVER=native",
		// On a busy machine Ray would give up on its own parts, and go on without a dashboard.
		"RAY_DASHBOARD_SUBPROCESS_MODULE_WAIT_READY_TIMEOUT=600", "RAY_raylet_start_wait_time_s=600", "RAY_agent_register_timeout_ms=600000",
		// No cgroup gives a pod its share here, so a head that starts would starve the replicas of one that serves.
		"RAY_worker_niceness=0",
		"KUBERNETES_SERVICE_HOST=" + apiAddress.Addr().String(), fmt.Sprint("KUBERNETES_SERVICE_PORT_HTTPS=", apiAddress.Port()),
	}
}
