# A GitHub Actions workflow: copy it to .github/workflows/ to use it.
# The Linux recipe has been tried, the Windows build only under Wine, and the macOS recipe never.
name: Build the apps
on:
  workflow_dispatch:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: >
          sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3
          libxkbcommon0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
          libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0 libx11-xcb1
      - run: pip install --constraint constraints.txt --editable ".[build]"
      - run: python packaging/build.py
      - name: Try it
        run: |
          dist/Battlemap/battlemap export keep-siege siege.png
          dist/Battlemap/battlemap forecast first-skirmish --runs 20 --seed 1
      # An archive, because an artifact loses permissions and links.
      - if: runner.os != 'macOS'
        run: tar -czf Battlemap.tar.gz -C dist Battlemap
      - if: runner.os == 'macOS'
        run: tar -czf Battlemap.tar.gz -C dist Battlemap.app licences
      - uses: actions/upload-artifact@v4
        with:
          name: Battlemap-${{ runner.os }}
          path: Battlemap.tar.gz
