scenario: batching.yaml
params: {wait: "100ms", batch: "4", options: "num_replicas: 1, max_ongoing_requests: 16", users: "6", rate: "8"}
heldOut: true
