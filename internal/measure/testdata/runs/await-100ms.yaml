scenario: loads.yaml
params: {wait: "100ms", options: "num_replicas: 2, max_ongoing_requests: 5", users: "20", rate: "40"}
