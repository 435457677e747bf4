name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # The long tests include jcstress, which has most to find on ARM's weaker ordering.
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      # The build finds a JDK through any variable named JAVA*_HOME.
      - run: echo "JAVA25_HOME=$JAVA_HOME" >> "$GITHUB_ENV"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # Where the runner has no Gradle, its tests are skipped.
      - run: mvn verify --batch-mode --no-transfer-progress -Pchecks,long,release ${GRADLE_HOME:+"-Dgradle.homes=$GRADLE_HOME"}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-reports-${{ matrix.os }}
          path: |
            */target/*-reports
            maven-plugin/target/test builds/*/build.log
