scenario: loads.yaml
params: {wait: "50ms", options: "num_replicas: 2, max_ongoing_requests: 3, max_queued_requests: 10", users: "9", rate: "150"}
heldOut: true
