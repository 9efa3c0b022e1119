scenario: loads.yaml
params: {wait: "100ms", options: "num_replicas: 1, max_ongoing_requests: 2, max_queued_requests: 2", users: "2", rate: "40"}
