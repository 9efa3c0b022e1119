scenario: loads.yaml
params: {options: "num_replicas: 1, max_ongoing_requests: 20", users: "10", rate: "100"}
