scenario: loads.yaml
params: {wait: "30ms", headCPUs: "0", workers: "2", options: "num_replicas: 2, max_ongoing_requests: 5", users: "12", rate: "40"}
heldOut: true
