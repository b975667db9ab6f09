name: Test and publish
on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the book to GitHub Pages
        type: boolean
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest # has Chrome, for the browser tests
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make test
        env:
          CATAN_REQUIRE_BROWSER: "1"
      - if: inputs.publish
        run: make book
      - if: inputs.publish
        uses: actions/upload-pages-artifact@v5
        with:
          path: build/book
  publish: # the repository's Pages must be set to GitHub Actions
    if: inputs.publish
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v5
