# Set GOFISH_URL, as a variable of the repository or its organization, to the git URL of gofish.
name: Check

on: push

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - run: pipx install "git+${GOFISH_URL:?is not set; see the top of this workflow}"
        env:
          GOFISH_URL: ${{ vars.GOFISH_URL }}
      - run: make check
      - run: make smells
