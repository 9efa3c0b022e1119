name: raysim
description: Runs a raysim scenario, or merges the results of shards, and adds the report to the job's summary.
branding: {icon: activity, color: blue}

inputs:
  scenario:
    description: The scenario to run.
  results:
    description: A folder of saved results to merge, in place of a scenario.
  trials:
    description: The number of trials. The default is the scenario's.
  seed:
    description: The first seed. Give each shard its own.
  max-flake-rate:
    description: The highest flake rate allowed, such as 2%. The default is the scenario's.
  set:
    description: Parameters or manifests' fields as NAME=VALUE, one a line.
  reports:
    description: The folder that gets result.json, junit.xml, report.md and report.html.
    default: raysim-reports

outputs:
  binary:
    description: The path of raysim, for later steps.
    value: ${{ steps.build.outputs.binary }}

runs:
  using: composite
  steps:
    # setup-go would change the PATH, and so the Go, of the job's later steps. From 1.21, any Go fetches the one that go.mod asks for.
    - id: build
      name: Build raysim
      shell: bash
      env:
        VERSION: ${{ github.action_ref }}
      run: |
        unset GOOS GOARCH GOFLAGS
        export GOTOOLCHAIN=auto GOWORK=off CGO_ENABLED=0
        go=go
        if [[ ! $(GOTOOLCHAIN=local go version 2>/dev/null) =~ go1\.([0-9]+) ]] || ((BASH_REMATCH[1] < 21)); then
          unset GOROOT
          release=$(awk '$1 == "go" { print $2 }' "$GITHUB_ACTION_PATH/go.mod")
          if [[ $release != *.*.* ]]; then release+=.0; fi
          system=linux processor=amd64
          if [[ $RUNNER_OS == macOS ]]; then system=darwin; fi
          if [[ $RUNNER_ARCH == ARM64 ]]; then processor=arm64; fi
          mkdir -p "$RUNNER_TEMP/raysim-go"
          curl -fsSL "https://go.dev/dl/go$release.$system-$processor.tar.gz" | tar -xzf - -C "$RUNNER_TEMP/raysim-go"
          go=$RUNNER_TEMP/raysim-go/go/bin/go
        fi
        flags="-X github.com/raysim/raysim/internal/buildinfo.release=$VERSION"
        "$go" build -C "$GITHUB_ACTION_PATH" -ldflags "$flags" -o "$RUNNER_TEMP/raysim-bin/raysim" ./cmd/raysim
        echo "binary=$RUNNER_TEMP/raysim-bin/raysim" >>"$GITHUB_OUTPUT"
    # Inputs reach the shell only as variables, so that nothing in them is ever run.
    - name: Run raysim
      shell: bash
      env:
        SCENARIO: ${{ inputs.scenario }}
        RESULTS: ${{ inputs.results }}
        TRIALS: ${{ inputs.trials }}
        SEED: ${{ inputs.seed }}
        MAX_FLAKE_RATE: ${{ inputs.max-flake-rate }}
        SET: ${{ inputs.set }}
        REPORTS: ${{ inputs.reports }}
      run: |
        if [[ -n $SCENARIO && -n $RESULTS || -z $SCENARIO$RESULTS ]]; then
          echo "::error::Give either scenario or results."
          exit 2
        fi
        args=(run)
        if [[ -n $RESULTS ]]; then args=(report); fi
        if [[ -n $TRIALS ]]; then args+=("--trials=$TRIALS"); fi
        if [[ -n $SEED ]]; then args+=("--seed=$SEED"); fi
        if [[ -n $MAX_FLAKE_RATE ]]; then args+=("--max-flake-rate=$MAX_FLAKE_RATE"); fi
        while IFS= read -r parameter; do
          if [[ -n $parameter ]]; then args+=("--set=$parameter"); fi
        done <<<"$SET"
        mkdir -p -- "$REPORTS"
        rm -f -- "$REPORTS/report.md"
        args+=(-o "json=$REPORTS/result.json" -o "junit=$REPORTS/junit.xml")
        args+=(-o "markdown=$REPORTS/report.md" -o "html=$REPORTS/report.html")
        status=0
        "$RUNNER_TEMP/raysim-bin/raysim" "${args[@]}" -- "$SCENARIO$RESULTS" || status=$?
        if [[ -f $REPORTS/report.md ]]; then cat -- "$REPORTS/report.md" >>"$GITHUB_STEP_SUMMARY"; fi
        exit "$status"
