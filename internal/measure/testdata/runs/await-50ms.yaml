scenario: loads.yaml
params: {wait: "50ms", options: "num_replicas: 3, max_ongoing_requests: 2", users: "8", rate: "30"}
heldOut: true
