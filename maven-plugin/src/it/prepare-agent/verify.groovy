def log = new File(basedir, 'build.log').text
assert log.count('Tests run: 1, Failures: 0, Errors: 0, Skipped: 0') == 4
assert log.contains('Skipped, since fastfields.skip is set.')
assert log.readLines().findAll { it.contains('argLine set to') }.last().count('-javaagent:') == 2

def report = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/agent.json'))
assert report.sites.any { it['class'] == 'example.Counter' && it.method == 'add' && it.outcome == 'direct' }
assert report.run.link && report.run.permit == ['invoke-cleaner', 'final-field-write@example.*']
assert new File(basedir, 'target/dumped classes/example/Counter.class').isFile()
assert log.contains('Unsafe sites: ')

// JaCoCo counts a class only if it saw the bytes that the compiler wrote.
def coverage = new File(basedir, 'target/site/jacoco/jacoco.csv').readLines()*.split(',')
assert coverage.find { it[2] == 'Counter' }[4].toInteger() > 0
