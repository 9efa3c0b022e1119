scenario: loads.yaml
params: {options: "num_replicas: 2, max_ongoing_requests: 5", users: "20", rate: "60"}
heldOut: true
