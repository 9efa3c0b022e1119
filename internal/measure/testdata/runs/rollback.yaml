scenario: rollback.yaml
heldOut: true
