# Builds the game for people with no Python. It passes actionlint, and has not yet been run.
name: Standalone builds

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs a C library at least as new as that of the system which made it.
          - system: linux
            runner: ubuntu-22.04
            program: Dicemech/dicemech
            pack: tar -czf dicemech-linux.tar.gz Dicemech
          - system: windows
            runner: windows-latest
            program: Dicemech/dicemech.exe
            pack: 7z a dicemech-windows.zip Dicemech
          - system: macos
            runner: macos-latest
            program: Dicemech.app/Contents/MacOS/dicemech
            pack: ditto -c -k --keepParent Dicemech.app dicemech-macos.zip
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python .build/standalone.py
      - run: bash .ci/try-standalone "dist/${{ matrix.program }}"
      # An artifact keeps neither links nor the right to run a file, so it holds an archive.
      - run: ${{ matrix.pack }}
        working-directory: dist
      - uses: actions/upload-artifact@v4
        with:
          name: dicemech-${{ matrix.system }}
          path: dist/dicemech-${{ matrix.system }}.*
          if-no-files-found: error
