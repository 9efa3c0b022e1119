scenario: replicas.yaml
