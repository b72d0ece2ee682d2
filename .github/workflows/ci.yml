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
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: |
            3.13
            3.11
      # The version of Cargo.toml, so that a new Rust's lints arrive with a commit.
      - run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: |
          sudo apt-get update
          sudo apt-get install --no-install-recommends r-base-core make pandoc r-bioc-{biobase,edger,singlecellexperiment} \
            r-cran-{ggplot2,igraph,knitr,lintr,matrix,rmarkdown,testthat}
      - run: scripts/test

  workflows:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: docker://rhysd/actionlint:1.7.7
