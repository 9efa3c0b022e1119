scenario: loads.yaml
params: {mode: "sync", wait: "20ms", options: "num_replicas: 2, max_ongoing_requests: 2", users: "10", rate: "30"}
