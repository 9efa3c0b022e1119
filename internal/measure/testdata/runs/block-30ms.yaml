scenario: loads.yaml
params: {mode: "sync", wait: "30ms", options: "num_replicas: 1, max_ongoing_requests: 5", users: "3", rate: "20"}
heldOut: true
