name: Check

on: push

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - run: pipx install "${GOFISH_SOURCE:?is empty; put a git URL or a wheel in this workflow}"
        env:
          GOFISH_SOURCE: ${{ vars.GOFISH_URL && format('git+{0}', vars.GOFISH_URL) }}
      - run: make check
      - run: make smells
