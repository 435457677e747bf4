def log = new File(basedir, 'build.log').text
assert log.contains('maven-shade-plugin:shade packs the dependencies, but no artifact')
assert log.count('That leaves out the dependencies') == 1 && log.contains('unattached-1.jar holds none')
assert log.count('all.jar was not packed afresh') == 1

def names = new java.util.zip.ZipFile(new File(basedir, 'target/all.jar')).withCloseable { it.entries()*.name }
assert names.contains('io/github/fastfields/runtime/Linker.class')
assert names.any { it.startsWith('org/jctools/') && it.contains('$$FastFields$') }
