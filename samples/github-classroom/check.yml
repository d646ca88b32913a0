# Tells a student, on every push, whether each of their answers wins.
# In the assignment's template repository, save this as .github/workflows/check.yml, and the file that
# "npm pack" makes of movejudge as .github/movejudge.tgz. It expects levels/<level>.json and answers/<level>.txt.
name: Check the answers

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global ./.github/movejudge.tgz
      - name: Play each answer
        run: |
          status=0
          for level in levels/*.json; do
            name=$(basename "$level" .json)
            echo "$name:"
            movejudge run "$level" "answers/$name.txt" --require-win || status=1
          done
          exit "$status"
