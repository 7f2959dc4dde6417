name: App

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: write # to attach the files to the release

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only on systems that are at least as new as the one that built it.
        system: [windows-latest, macos-latest, macos-15-intel, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python scripts/run.py app
      - name: Play a game, and check a pack
        run: |
          dist/p2pcards/p2pcards solo uno-flip --set target=1 --auto --pace 0 --json </dev/null | tail -1
          dist/p2pcards/p2pcards pack check examples/golf.py --seconds 0
      - uses: actions/upload-artifact@v6
        with:
          name: p2pcards-${{ matrix.system }}
          path: dist/*.zip
      - if: github.event_name == 'release'
        run: gh release upload "$TAG" dist/*.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
