// Installs a dependency that uses Unsafe and has the files of a signed jar.
def work = new File(basedir, 'signed')
def tool = { String name, Object... arguments ->
  assert java.util.spi.ToolProvider.findFirst(name).get().run(System.out, System.err, *arguments*.toString()) == 0
}
tool('javac', '-proc:none', '-d', work, new File(basedir, '../parent/src/main/java/example/Counter.java'))
new File(work, 'META-INF').mkdirs()
['SIGNER.SF', 'SIGNER.RSA'].each { new File(work, "META-INF/$it").text = 'Signature-Version: 1.0\n' }

def folder = new File(localRepositoryPath, 'example/signed/1')
folder.mkdirs()
tool('jar', '--create', '--file', new File(folder, 'signed-1.jar'), '-C', work, '.')
new File(folder, 'signed-1.pom').text = '''<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>signed</artifactId>
  <version>1</version>
</project>'''
true
