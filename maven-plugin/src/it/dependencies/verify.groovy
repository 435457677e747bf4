def assertPrints = evaluate(new File(basedir, '../parent/Jvms.groovy'))
def lib = new File(basedir, 'target/run time')
assert lib.list().sort() == ['.fastfields-written', 'fastfields-runtime.jar', 'fastfields.args', 'jctools-core-4.0.5.jar', 'signed-1.jar']
assert new java.util.zip.ZipFile(new File(lib, 'signed-1.jar')).withCloseable { !it.getEntry('META-INF/SIGNER.SF') }

def classPath = [new File(basedir, 'target/dependencies-1.jar'), "$lib/*"].join(File.pathSeparator)
assertPrints('first second', "@$lib/fastfields.args", '-cp', classPath, 'example.Queues')

def original = new File(localRepositoryPath, 'org/jctools/jctools-core/4.0.5/jctools-core-4.0.5.jar')
assert original.bytes.digest('SHA-1') == '9ab38ca19877236986db4894ef1400a7ca23db80'

def report = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/sites.json'))
assert report.sites.any { it.origin == original.path && it.rule == 'unsafe' && it.outcome == 'direct' }
assert new File(basedir, 'target/sites.sarif').text.contains('2.1.0')
assert new File(basedir, 'build.log').text.contains('Check passed')
assert new groovy.json.JsonSlurper().parse(new File(basedir, 'target/own.json')).sites.isEmpty()
