name: race
clusters:
  - name: race
    pool: default
    nodeTemplates: [{number: {{div .Size 80}}, totalResources: {resources: {cpu: "32", memory: 256Gi}}}]
