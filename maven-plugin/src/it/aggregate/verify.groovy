def json = { new groovy.json.JsonSlurper().parse(new File(basedir, "target/$it")) }
def log = new File(basedir, 'build.log').readLines()
for (name in ['bound', 'called']) {
  assert log.count { it.contains('Report: ') && it.endsWith("${name}.json") } == 1
  assert json("${name}.json").inputs.collect { new File(it.origin).name }.sort() == ['classes', 'classes', 'jctools-core-4.0.5.jar']
  assert json("${name}.json").inputs.find { it.origin.endsWith('.jar') }.path == ['bundle', 'jctools-core']

  def places = json("${name}.sarif").runs[0].results*.locations.flatten()*.physicalLocation*.artifactLocation*.uri
  assert places.any { it.endsWith('bundle/src/main/java/example/Buffers.java') }
  assert places.any { it.endsWith('app/src/main/java/example/Files.java') }
}
