name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: mambaorg/micromamba:debian12 # scripts/test fetches GCC and CMake with micromamba
      options: --user root --init # init reaps orphans, which the tests of `cairn test` look for
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test --all
