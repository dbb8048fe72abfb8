# Builds the command and the wheel for each system, and attaches them to a draft of the tag's release.
name: release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, suffix: "" }
          - { os: macos-latest, name: macos-arm64, suffix: "" }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: "2_28"
      - name: Build the command
        run: |
          cargo build --release --locked --target-dir build
          cp build/release/gridsweep${{ matrix.suffix }} gridsweep-${{ matrix.name }}${{ matrix.suffix }}
      - name: Run the main job with both
        run: |
          ./gridsweep-${{ matrix.name }}${{ matrix.suffix }} sweep --out from-command
          pip install dist/*.whl
          gridsweep sweep --out from-wheel
          cp dist/*.whl .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: gridsweep-*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
