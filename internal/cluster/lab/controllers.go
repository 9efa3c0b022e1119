package lab

import (
	"context"
	"errors"
	"maps"
	"os"
	"reflect"
	"slices"
)

// controller is one of the lab's programs besides the API server.
type controller struct {
	Command
	// config is the content of its configFile.
	config string
	hooks  hooks
	// remembers means that it keeps what it knew of objects that are gone, and so is restarted between trials.
	remembers bool

	process *Process
}

func (l *Lab) configFile(name string) string { return l.sandbox.path(name + ".yaml") }

// wanted lists the controllers that the options ask for.
func (l *Lab) wanted() ([]*controller, error) {
	all := []*controller{l.controllerManager(), l.scheduler()}
	if l.options.Coscheduling != nil {
		all = append(all, l.coscheduler(), podGroupController())
	}
	if l.options.KubeRay != nil {
		all = append(all, l.kubeRay())
	}
	kueue, kueueErr := l.kueue()
	volcano, volcanoErr := l.volcano()
	scaleUp, scaleUpErr := l.scaleUp()
	karpenter, karpenterErr := l.karpenter()
	return slices.Concat(all, kueue, volcano, scaleUp, karpenter, l.kai()), errors.Join(kueueErr, volcanoErr, scaleUpErr, karpenterErr)
}

// startControllers leaves alone those that already run as they should, and stops any that are not wanted.
func (l *Lab) startControllers(ctx context.Context) error {
	missing, err := l.wanted()
	if err != nil {
		return err
	}
	for _, old := range slices.Collect(maps.Values(l.running)) {
		i := slices.IndexFunc(missing, func(c *controller) bool {
			return !c.remembers && c.config == old.config && reflect.DeepEqual(c.Command, old.Command)
		})
		if i >= 0 {
			missing = slices.Delete(missing, i, i+1)
			continue
		}
		old.process.Stop(0)
		delete(l.running, old.Name)
		err = errors.Join(err, l.unregister(ctx, old.hooks))
	}
	if l.options.Karpenter != nil {
		err = errors.Join(err, l.prepareKarpenter(ctx))
	}
	if l.options.KAI != nil {
		err = errors.Join(err, l.prepareKAI(ctx))
	}
	for _, c := range missing {
		err = errors.Join(err, l.launch(ctx, c))
	}
	for i := 0; i < len(missing) && err == nil; i++ {
		err = missing[i].process.AwaitReady(ctx)
	}
	return err
}

func (l *Lab) launch(ctx context.Context, c *controller) error {
	err := errors.Join(os.WriteFile(l.configFile(c.Name), []byte(c.config), 0o600), l.register(ctx, c.hooks))
	if err != nil {
		return err
	}
	command := c.Command
	command.Env = append(slices.Clip(command.Env), "KUBECONFIG="+l.Kubeconfig)
	c.process, err = l.sandbox.spawn(command)
	if err == nil {
		l.running[c.Name] = c
	}
	return err
}

// Reset makes the lab forget a trial whose objects are gone, and gives its controllers the settings of the next.
// The API server, its CRDs and the Runtime stay as they were.
func (l *Lab) Reset(ctx context.Context, options Options) error {
	l.options = options
	l.standIn.reset()
	l.nodes.reset()
	l.kubelet.setPulls(options.Pulls)
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	return l.startControllers(ctx)
}
