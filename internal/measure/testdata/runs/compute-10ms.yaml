scenario: loads.yaml
params: {cpu: "10ms", options: "num_replicas: 2, max_ongoing_requests: 5", users: "6", rate: "40"}
