name: raysim
description: Runs a raysim scenario, compares it with a base, lints manifests or merges shards, and adds the report to the job's summary.
branding: {icon: activity, color: blue}

inputs:
  scenario:
    description: The scenario to run.
  results:
    description: A folder of shards or saved results to merge, in place of a scenario.
  lint:
    description: Manifests to lint, as files or folders, one a line.
  base:
    description: A branch, tag or commit. The scenario is then compared with it, and lint reports only what is new. It is fetched if need be.
  tolerance:
    description: The share by which a figure may be worse than the base's. The default is 10%.
  trials:
    description: The number of trials. The default is the scenario's.
  seed:
    description: The first seed.
  shard:
    description: Plays only this share of the trials, as I/N with I from 1, and leaves the verdict to a later job with results.
  max-flake-rate:
    description: The highest flake rate allowed, such as 2%. The default is the scenario's.
  set:
    description: Parameters or manifests' fields as NAME=VALUE, one a line.
  reports:
    description: The folder that gets result.json, report.md, report.html and, without a base, junit.xml; of a shard, result.json; of lint, lint.md and lint.sarif.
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
        LINT: ${{ inputs.lint }}
        BASE: ${{ inputs.base }}
        TOLERANCE: ${{ inputs.tolerance }}
        TRIALS: ${{ inputs.trials }}
        SEED: ${{ inputs.seed }}
        SHARD: ${{ inputs.shard }}
        MAX_FLAKE_RATE: ${{ inputs.max-flake-rate }}
        SET: ${{ inputs.set }}
        REPORTS: ${{ inputs.reports }}
      run: |
        refuse() { echo "::error::$1"; exit 2; }
        if [[ -n $SCENARIO && -n $RESULTS || -z $SCENARIO$RESULTS$LINT ]]; then refuse "Give either scenario or results, or lint."; fi
        if [[ -n $BASE && -n $RESULTS ]]; then refuse "A base is for scenario and lint, and not for results."; fi
        if [[ -n $SHARD && (-z $SCENARIO || -n $BASE) ]]; then refuse "A shard needs a scenario, and no base."; fi
        if [[ $BASE == [-+]* || $BASE == *:* ]]; then refuse "The base must be a branch, a tag or a commit."; fi
        if [[ -n $BASE ]] && ! git rev-parse --verify --quiet "$BASE^{commit}" >/dev/null; then
          # A depth would make a whole clone shallow for the later steps.
          fetch=(fetch --no-tags --no-recurse-submodules)
          if [[ $(git rev-parse --is-shallow-repository) == true ]]; then fetch+=(--depth=1); fi
          git "${fetch[@]}" origin "${BASE#origin/}" || refuse "The base cannot be fetched. Check its name, or give actions/checkout fetch-depth: 0."
          BASE=$(git rev-parse --short FETCH_HEAD)
        fi
        # A partial clone fetches the base's files for this, which raysim would not make it do.
        if [[ -n $BASE ]]; then git diff --stat "$BASE" -- >/dev/null; fi
        mkdir -p -- "$REPORTS"
        status=0
        report() {
          local summary=$REPORTS/$1 code=0
          rm -f -- "$summary"
          "$RUNNER_TEMP/raysim-bin/raysim" "$2" -o "markdown=$summary" "${@:3}" || code=$?
          if [[ -f $summary ]]; then cat -- "$summary" >>"$GITHUB_STEP_SUMMARY"; fi
          if ((code > status)); then status=$code; fi
        }
        if [[ -n $LINT ]]; then
          args=(-o "sarif=$REPORTS/lint.sarif" ${BASE:+"--base=$BASE"} --)
          while IFS= read -r path; do
            if [[ -n $path ]]; then args+=("$path"); fi
          done <<<"$LINT"
          report lint.md lint "${args[@]}"
        fi
        if [[ -n $SCENARIO$RESULTS ]]; then
          args=(run -o "junit=$REPORTS/junit.xml")
          if [[ -n $RESULTS ]]; then args[0]=report; fi
          # The shards of tune and survive have no JUnit.
          if [[ -n $RESULTS ]] && grep -rqsE '"kind": *"(Tuning|Survival)Shard"' -- "$RESULTS"; then args=(report); fi
          if [[ -n $SHARD ]]; then args=(run "--shard=$SHARD" --details); fi
          if [[ -n $BASE ]]; then args=(compare "--base=$BASE" --or-alone -o text ${TOLERANCE:+"--tolerance=$TOLERANCE"}); fi
          if [[ -n $TRIALS ]]; then args+=("--trials=$TRIALS"); fi
          if [[ -n $SEED ]]; then args+=("--seed=$SEED"); fi
          if [[ -n $MAX_FLAKE_RATE ]]; then args+=("--max-flake-rate=$MAX_FLAKE_RATE"); fi
          while IFS= read -r parameter; do
            if [[ -n $parameter ]]; then args+=("--set=$parameter"); fi
          done <<<"$SET"
          args+=(-o "json=$REPORTS/result.json")
          if [[ -n $SHARD ]]; then
            "$RUNNER_TEMP/raysim-bin/raysim" "${args[@]}" -- "$SCENARIO" || status=$?
          else
            report report.md "${args[@]}" -o "html=$REPORTS/report.html" -- "$SCENARIO$RESULTS"
          fi
        fi
        exit "$status"
