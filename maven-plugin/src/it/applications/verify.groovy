def assertPrints = evaluate(new File(basedir, '../parent/Jvms.groovy'))
def installed = { module, suffix ->
  def file = new File(localRepositoryPath, "example/$module/1/$module-1$suffix")
  assert file.bytes == new File(basedir, "$module/target/$file.name").bytes
  file
}
def entries = { file -> new java.util.zip.ZipFile(file).withCloseable { it.entries()*.name } }

assertPrints('lengths 5 6', '-jar', installed('shaded', '.jar'))
assertPrints('lengths 5 6', '-jar', installed('embedded', '.jar'))
assert new java.util.jar.JarFile(installed('embedded', '.jar')).withCloseable {
  ['Launcher-Agent-Class', 'Enable-Native-Access'].every(it.manifest.mainAttributes.&getValue)
}
assertPrints('lengths 5 6', '-jar', installed('boot', '.jar'))
assertPrints('lengths 5 6', '-cp', installed('assembled', '-jar-with-dependencies.jar'), 'example.Orders')
assert !entries(installed('assembled', '.jar')).any { it.contains('fastfields') }
assert new java.util.jar.JarFile(installed('boot', '.jar')).withCloseable {
  it.manifest.mainAttributes.getValue('Add-Exports') == 'java.base/jdk.internal.misc'
}

def deployed = new File(basedir, 'deployed')
new groovy.ant.AntBuilder().unzip(src: installed('web', '.war'), dest: deployed)
assertPrints('lengths 5 6', '-cp', "$deployed/WEB-INF/lib/*", 'example.Orders')

// Had the second build started from the rewritten archive, it would have found fewer sites.
def log = new File(basedir, 'build.log').readLines()
for (archive in ['shaded-1.jar', 'boot-1.jar', 'jar-with-dependencies.jar', 'web-1.war']) {
  def totals = log.findAll { it.contains('Rewrote ') && it.contains(archive) }.collect { (it =~ /(\d+) Unsafe sites/)[0][1] }
  assert totals.size() == 2 && totals[0] == totals[1]
}
assert !log.any { it.contains('packs the original dependencies') || it.contains('not packed afresh') }
// A tool that copies newer files must see the rewritten archive as new.
assert new File(basedir, 'shaded/target/shaded-1.jar').lastModified() >= new File(basedir, 'shaded/target/original-shaded-1.jar').lastModified()

assert new File(basedir, 'target/fastfields').list().sort() == ['aggregate.html', 'aggregate.json']
def sites = { new groovy.json.JsonSlurper().parse(new File(basedir, it)).sites }
def all = sites('target/fastfields/aggregate.json')
assert all.any { it['class'] == 'example.Counter' }
assert all.count { !it['class'].startsWith('example.') } == sites('core/target/fastfields/report.json').size()
