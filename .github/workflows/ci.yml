name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: .ci/run
      - run: make race

  regress:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Time the base and this commit in turns
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          # A first push or a forced one names a base that the clone does not have.
          git cat-file -e "$BASE^{commit}" 2> /dev/null || BASE=HEAD~1
          if ! git cat-file -e "$BASE^{commit}" 2> /dev/null; then
            echo "Nothing was timed: this is the first commit, so it has no base." | tee "$RUNNER_TEMP/regress.md"
            exit 0
          fi
          make regress BASE="$BASE" ARGS="--markdown $RUNNER_TEMP/regress.md"
      - name: Write the table to the job summary
        if: ${{ !cancelled() }}
        run: |
          if [ -f "$RUNNER_TEMP/regress.md" ]; then
            cat "$RUNNER_TEMP/regress.md" >> "$GITHUB_STEP_SUMMARY"
          fi
