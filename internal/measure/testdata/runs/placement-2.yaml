scenario: placement.yaml
heldOut: true
