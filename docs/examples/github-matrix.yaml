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
        seed: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: raysim/raysim@main
        with:
          scenario: scenarios/scale-down.yaml
          trials: 500
          seed: ${{ matrix.seed }}
          # A shard has too few trials to be judged by itself.
          max-flake-rate: 100%
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.seed }}
          path: raysim-reports/result.json

  verdict:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - uses: raysim/raysim@main
        with:
          results: shards
          max-flake-rate: 10%
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: raysim-report
          path: raysim-reports
