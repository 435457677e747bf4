def log = new File(basedir, 'build.log').text
assert log.contains('compile first')
assert log.contains('Check failed: 1 finding') && log.contains('Words.java:')
assert log.contains('The baseline accepts 1')
assert log.contains('Cannot read the baseline')
assert log.contains("unknown rule 'fences'")
assert log.contains('permit= needs strict=true')
assert log.contains('cannot go with link=false')
assert log.contains('the internal API is for the runtime')
for (goal in ['embed', 'transform', 'transform-dependencies', 'prepare-agent', 'transform-artifact', 'report', 'report-aggregate', 'check', 'help']) {
  assert log.readLines().contains("fastfields:$goal".toString())
}
assert new File(basedir, 'target/fastfields').list().sort() == ['check.json', 'report.html', 'report.json']
