def assertPrints = evaluate(new File(basedir, '../parent/Jvms.groovy'))
assertPrints('first second', '-cp', new File(basedir, 'target/every-goal-1.jar'), 'example.Queues')
assertPrints('first second', '-jar', new File(basedir, 'target/every-goal-1.jar'))

def written = new File(basedir, 'target/fastfields').list() as List
assert written.containsAll(['transform.html', 'lib', 'transform-artifact.html', 'report.json', 'aggregate.json', 'check.json'])
def log = new File(basedir, 'build.log').text
assert log.contains('argLine set to') && log.contains('Embedded the agent') && log.contains('Check passed')
assert !log.contains('packs the original dependencies')
for (report in ['report', 'aggregate', 'check']) {
  def inputs = new groovy.json.JsonSlurper().parse(new File(basedir, "target/fastfields/${report}.json")).inputs
  assert inputs.any { it.path == ['every-goal', 'jctools-core'] }
}
