scenario: placement.yaml
params: {tasks: "3", kept: "2"}
heldOut: true
