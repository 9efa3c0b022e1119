scenario: loads.yaml
params: {wait: "20ms", options: "num_replicas: 1, max_ongoing_requests: 5", users: "10", rate: "50"}
