scenario: batching.yaml
params: {wait: "50ms", batch: "8", options: "num_replicas: 1, max_ongoing_requests: 32", users: "16", rate: "60"}
