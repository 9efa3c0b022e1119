scenario: loads.yaml
params: {wait: "20ms", headCPUs: "0", workers: "1", options: "num_replicas: 1, max_ongoing_requests: 5", users: "10", rate: "50"}
