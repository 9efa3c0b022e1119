scenario: loads.yaml
params: {cpu: "5ms", options: "num_replicas: 1, max_ongoing_requests: 5", users: "4", rate: "70"}
heldOut: true
