def log = new File(basedir, 'build.log').text
assert log.contains('transform-artifact runs before maven-shade-plugin:shade')
assert log.contains('[WARNING] maven-shade-plugin:shade packs the original dependencies')
