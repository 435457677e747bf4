def assertPrints = evaluate(new File(basedir, '../parent/Jvms.groovy'))
def jar = { new File(basedir, "$it/target/$it-1.jar") }
def bytecode = { module ->
  new java.util.zip.ZipFile(jar(module)).withCloseable { zip ->
    zip.entries().findAll { it.name.endsWith('.class') }.collect { zip.getInputStream(it).getText('ISO-8859-1') }.join()
  }
}

for (module in ['java8', 'java17', 'provided-runtime', 'optional-runtime', 'runtime-dropped']) {
  assertPrints('count 42', '-cp', jar(module), 'example.Counter')
  assert !bytecode(module).contains('io/github/fastfields')
}
assert bytecode('java8').contains('AtomicLongFieldUpdater') && !bytecode('java8').contains('VarHandle')
assert bytecode('java17').contains('VarHandle')
assert !bytecode('skipped-later').contains('fastfields')

def runtime = new File(localRepositoryPath, "io/github/fastfields/fastfields-runtime/$version/fastfields-runtime-${version}.jar")
assertPrints('word 16777217', '-cp', [jar('with-runtime'), runtime].join(File.pathSeparator), 'example.Words')

// The second build compiles nothing, and still reports what the first one did.
def log = new File(basedir, 'build.log').text
assert log.count('Rewrote 2 of 4 sites, self-contained.') == 10
assert log.count('Rewrote 4 of 4 sites, for use with fastfields-runtime.') == 3
assert log.contains('Kept getInt in example.Words (Words.java:')
assert !log.contains('not marked as thread-safe')

// The modules inherit report-aggregate, and the one that skips it holds up no other.
assert log.readLines().count { it.contains('Report: ') && it.endsWith('aggregate.json') } == 1
def aggregate = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/fastfields/aggregate.json'))
def folders = aggregate.inputs.collect { new File(it.origin) }.findAll { it.name == 'classes' }
assert folders*.parentFile*.parentFile*.name.sort() ==
    ['java17', 'java8', 'optional-runtime', 'provided-runtime', 'runtime-dropped', 'with-runtime']
