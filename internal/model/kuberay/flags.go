package kuberay

import (
	"flag"

	"sigs.k8s.io/controller-runtime/pkg/client/config"
)

// KubeRay's validation brings controller-runtime with it, which adds -kubeconfig to the flags of whoever imports it.
// A caller that declares the same flag would panic. One that wants controller-runtime's calls config.RegisterFlags.
func init() {
	var theirs flag.FlagSet
	config.RegisterFlags(&theirs)
	unwanted := theirs.Lookup(config.KubeconfigFlagName)

	// A FlagSet cannot forget a flag.
	kept := flag.NewFlagSet(flag.CommandLine.Name(), flag.CommandLine.ErrorHandling())
	kept.Usage = flag.CommandLine.Usage
	flag.VisitAll(func(f *flag.Flag) {
		if f.Name != unwanted.Name || f.Usage != unwanted.Usage {
			kept.Var(f.Value, f.Name, f.Usage)
		}
	})
	*flag.CommandLine = *kept
}
