# Spreads 2,000 trials over four runners, and judges them together. Save it under .github/workflows/.
name: raysim
on: pull_request
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: raysim/raysim@main
        with:
          scenario: scenarios/scale-down.yaml
          trials: 2000
          max-flake-rate: 10%
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: raysim-reports/result.json

  verdict:
    needs: shard
    # A skipped check would count as passed. This one names the shard that is missing, and fails.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - uses: raysim/raysim@main
        with:
          results: shards
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: raysim-report
          path: raysim-reports
