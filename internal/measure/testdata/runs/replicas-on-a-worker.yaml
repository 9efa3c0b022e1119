scenario: replicas.yaml
params: {headCPUs: "1", added: "1"}
heldOut: true
