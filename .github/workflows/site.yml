name: Site

# Pull requests are gated by ci.yml, which builds the site too.
on:
  push:
    branches:
      - main
  # Evidence ages and acceptances run out, with or without a commit.
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site-${{ github.ref }}

jobs:
  build:
    if: ${{ github.ref == 'refs/heads/main' }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    outputs:
      uploaded: ${{ steps.upload.outcome == 'success' }}
      # A re-run keeps the artifacts of earlier attempts, so each has its own name.
      artifact: github-pages-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # commit claims need the history
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - id: pages
        uses: actions/configure-pages@v6
      - run: npm ci
      - run: npm test
      # A dark loss fails this step, but "publish" finishes the site first.
      - name: Build the site
        id: site
        if: ${{ !cancelled() && steps.pages.outcome == 'success' }}
        run: npm run site:build
        env:
          LEDGERLIGHT_ON_DARK: publish
          SITE_URL: https://${{ steps.pages.outputs.host }}
          SITE_BASE_URL: ${{ steps.pages.outputs.base_path }}/
          SITE_HISTORY: https://${{ steps.pages.outputs.host }}${{ steps.pages.outputs.base_path }}/losses/history.json
      # A dark site is deployed too. Otherwise the last green one would stay up.
      - name: Upload the site
        id: upload
        if: ${{ !cancelled() && steps.site.outputs.finished == 'true' }}
        uses: actions/upload-pages-artifact@v5
        with:
          name: github-pages-${{ github.run_attempt }}
          path: site/build

  deploy:
    needs: build
    if: ${{ !cancelled() && needs.build.outputs.uploaded == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: ${{ needs.build.outputs.artifact }}
