scenario: upgrade.yaml
