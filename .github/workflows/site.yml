name: Site
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: pip install -e ".[dev]"
      - run: micromamba create -y -p "$RUNNER_TEMP/quarto" -c conda-forge quarto
      - run: micromamba run -p "$RUNNER_TEMP/quarto" nbdev_docs
      - run: python .ci/check_site.py
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _docs
      - id: deployment
        uses: actions/deploy-pages@v5
