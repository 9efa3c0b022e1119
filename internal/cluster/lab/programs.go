package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Program is a release that `make lab` installs.
type Program struct{ Name, Version string }

// The releases that tools/install.sh pins.
var (
	Kubernetes          = Program{"kubernetes", "1.34.3"}
	KubeRay             = Program{"kuberay", "1.8.0"}
	Kueue               = Program{"kueue", "0.17.8"}
	Coscheduling        = Program{"coscheduling", "0.34.7"}
	GatewayAPI          = Program{"gateway-api", "1.5.0"}
	ProvisioningAPI     = Program{"provisioning-api", "1"}
	Volcano             = Program{"volcano", "1.14.1"}
	ScaleUp             = Program{"scale-up", "1.37.0"}
	Karpenter           = Program{"karpenter", "1.14.1"}
	KAI                 = Program{"kai", "0.16.9"}
	ArgoCD              = Program{"argo-cd", "3.4.3"}
	KubernetesWithGangs = Program{"kubernetes", "1.37.2"}
	Flux                = Program{"flux", "1.9.0"}
	KubeStateMetrics    = Program{"kube-state-metrics", "2.20.0"}
	Armada              = Program{"armada", "0.18.0"}
)

// Home is the folder that holds the programs: $RAYSIM_LAB, or raysim/lab in the user's cache.
func Home() string {
	if home := os.Getenv("RAYSIM_LAB"); home != "" {
		return home
	}
	cache, _ := os.UserCacheDir() // Without one, the programs are reported as missing.
	return filepath.Join(cache, "raysim", "lab")
}

func (p Program) String() string { return p.Name + " " + p.Version }

// Path leads to a file of the program.
func (p Program) Path(elem ...string) string {
	return filepath.Join(Home(), p.Name+"-"+p.Version, filepath.Join(elem...))
}

// Check says how to get the program, if it is not installed.
func (p Program) Check() error {
	_, err := os.Stat(p.Path(".complete"))
	if err == nil {
		return nil
	}
	command := "make lab"
	if slices.Contains([]Program{Volcano, ScaleUp, Karpenter, KAI, KubernetesWithGangs, ArgoCD, Flux, KubeStateMetrics, Armada}, p) {
		command += " WITH=" + p.Name
	}
	return fmt.Errorf("the lab needs %s, which is not in %s; run `%s` in a clone of raysim (it needs Go and micromamba)", p, Home(), command)
}
