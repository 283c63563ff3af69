name: Prove

# A proof is due after 14 days and stale after 30, so each gets two chances.
on:
  schedule:
    - cron: "43 1 * * 1" # before the nightly site build, which shows the records
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: prove-${{ github.ref }}

jobs:
  replay:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    outputs:
      artifact: ${{ steps.upload.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - run: npm run prove -- --due
      # A miss fails the step above, and is the record that matters most.
      - id: upload
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: proofs-${{ github.run_attempt }}
          path: .ledgerlight/proofs
          include-hidden-files: true

  # Apart from the replay, so that no test or dependency runs with a token that can write.
  record:
    needs: replay
    if: ${{ !cancelled() && needs.replay.outputs.artifact }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          artifact-ids: ${{ needs.replay.outputs.artifact }}
          merge-multiple: true
          path: .ledgerlight/proofs
      - name: Commit the new records
        run: |
          git add .ledgerlight/proofs
          git diff --cached --quiet && exit
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message 'Record the replayed breaks'
          git pull --rebase
          git push
