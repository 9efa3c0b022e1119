scenario: loads.yaml
params: {wait: "10ms", options: "num_replicas: 1, max_ongoing_requests: 20", users: "30", rate: "120"}
heldOut: true
