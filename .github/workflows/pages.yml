# Builds the site and publishes it. In the repository's settings, the source of Pages has to be GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - name: Install Rust
        run: |
          rustup toolchain install 1.96.0 --profile minimal --target wasm32-unknown-unknown --no-self-update
          rustup default 1.96.0
      - name: Build
        run: web/build && cargo build --release --locked
      - name: Hold the page against the binary
        run: CHROMIUM=$(command -v google-chrome) npm --prefix web test -- --grep-invert "firefox|webkit"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
