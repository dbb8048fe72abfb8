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
          - { os: ubuntu-latest, name: linux-x86_64, suffix: "" }
          - { os: macos-latest, name: macos-arm64, suffix: "" }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: "2_28"
      # A binary can need a glibc as new as the one it was linked with, so this uses the wheel's and not the runner's.
      - name: Build the command for glibc 2.28
        if: runner.os == 'Linux'
        run: |
          docker run --rm --volume "$PWD:/source" --workdir /source --volume "$(rustc --print sysroot):/rust:ro" \
            --env RUSTC=/rust/bin/rustc quay.io/pypa/manylinux_2_28_x86_64 \
            /rust/bin/cargo build --release --locked --target-dir build
          newest=$(objdump --dynamic-syms build/release/gridsweep | grep -oP 'GLIBC_2\.\K\d+' | sort -n | tail -1)
          test "$newest" -le 28
      - name: Build the command
        if: runner.os != 'Linux'
        run: cargo build --release --locked --target-dir build
      # The runner has this library, so running the command would not show that it is needed.
      - name: Check that the command needs no Visual C++ runtime
        if: runner.os == 'Windows'
        run: if grep -qi vcruntime140 build/release/gridsweep.exe; then exit 1; fi
      - name: Run the main job with both
        run: |
          cp build/release/gridsweep${{ matrix.suffix }} gridsweep-${{ matrix.name }}${{ matrix.suffix }}
          ./gridsweep-${{ matrix.name }}${{ matrix.suffix }} sweep --out from-command
          pip install dist/*.whl
          gridsweep sweep --out from-wheel
          cp dist/*.whl .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: gridsweep-*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
