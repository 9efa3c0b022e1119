scenario: incremental.yaml
heldOut: true
