name: race
randomSeed: 1
queues:
{{- range $q := 4}}
  - name: q{{$q}}
    weight: 1
    jobTemplates:
      - number: {{div $.Size 4}}
        priorityClassName: usual
        runtimeDistribution: {minimum: {seconds: 1}, tailMean: {seconds: 600}}
        requirements: {resourceRequirements: {requests: {cpu: 4, memory: 1Gi}}}
{{- end}}
