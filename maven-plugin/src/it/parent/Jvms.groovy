// Runs a test build's output. The scripts evaluate this file, and call what it returns.
def found = new groovy.xml.XmlSlurper().parse(new File(jdks)).toolchain.find {
  it.provides.version.text().tokenize('.')[0].toInteger() >= 24
}
if (!found) {
  println 'No JDK 24 or later was found, so the runs under deny are left out.'
}
def launch = { String home, List arguments ->
  def process = new ProcessBuilder(["$home/bin/java", *arguments]*.toString()).redirectErrorStream(true).start()
  process.inputStream.text.trim()
}
return { String expected, Object... arguments ->
  assert launch(System.getProperty('java.home'), ['-Xverify:all', *arguments]).readLines().last() == expected
  assert !found || launch(found.configuration.jdkHome.text(), ['--sun-misc-unsafe-memory-access=deny', *arguments]) == expected
}
