package lab

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
)

// ScaleUpOptions are the settings of Cluster Autoscaler, which here only adds nodes.
type ScaleUpOptions struct {
	Expander string
	Pools    []Pool
}

// Pool is a group of nodes, which are named after it and numbered.
type Pool struct {
	Name     string
	Min, Max int
	Template *corev1.Node
}

func (l *Lab) scaleUp() ([]*controller, error) {
	if l.options.ScaleUp == nil {
		return nil, nil
	}
	const name = "scaleup"
	config, err := json.Marshal(l.options.ScaleUp)
	command := Command{Name: name, Path: ScaleUp.Path("bin", name), Args: []string{l.configFile(name)}, Ready: []string{`scanning`}}
	return []*controller{{Command: command, config: string(config), remembers: true}}, err
}
