def log = new File(basedir, 'build.log').text
assert log.contains('Skipped, since fastfields.skip is set.')
assert log.readLines().findAll { it.contains('argLine set to') }.last().count('-javaagent:') == 2

// Without options, the tests run in the default mode.
def forks = new File(basedir, 'target/fastfields/forks/agent.html').listFiles()
assert forks.size() == 2 && forks.every { !new groovy.json.JsonSlurper().parse(it).run.link }
assert ['example.Counter', 'example.Words'].every { new File(basedir, 'target/fastfields/agent.html').text.contains(it) }

// Both forks of the last build count, and none of the build before.
def report = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/agent.json'))
assert report.sites.any { it['class'] == 'example.Counter' && it.method == 'add' && it.outcome == 'direct' }
assert report.run.jvms == 2 && report.sites.any { it['class'] == 'example.Words' }
assert report.run.link && report.run.givenPermit == ['invoke-cleaner', 'final-field-write@example.*']
assert new File(basedir, 'target/dumped classes/example/Counter.class').isFile()
assert log.contains('Unsafe sites: ')

// JaCoCo counts a class only if it saw the bytes that the compiler wrote.
def coverage = new File(basedir, 'target/site/jacoco/jacoco.csv').readLines()*.split(',')
assert coverage.find { it[2] == 'Counter' }[4].toInteger() > 0
