package io.github.fastfields.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.io.TempDir;

/** A folder in which to make jars, and to run {@code fastfields.jar} on them. */
abstract class CommandLineBase {
  static final Path JCTOOLS = Jvm.jars("jctools-core").get(0);
  static final String MANIFEST = "META-INF/MANIFEST.MF";

  @TempDir Path home;

  Output fastfields(Jdk jdk, Object... arguments) throws Exception {
    ProcessBuilder builder = Jvm.on(jdk).flags("-Xmx256m").fastfields(arguments);
    return Output.of(builder.directory(home.toFile()));
  }

  Output runJar(Jvm jvm, String jar) throws Exception {
    return Output.of(jvm.command("-jar", home.resolve(jar).toString()));
  }

  /** The program, with the library inside if it is to be executable. */
  Path programJar(String name, boolean executable) throws IOException {
    if (!executable) {
      return writeJar(name, manifest(), program(""));
    }
    Map<String, byte[]> entries = entriesOf(JCTOOLS);
    entries.keySet().removeIf(entry -> !entry.startsWith("org/"));
    entries.putAll(program(""));
    return writeJar(name, manifest("Main-Class: " + QueueProgram.class.getName()), entries);
  }

  static Map<String, byte[]> program(String root) throws IOException {
    return classFile(root, QueueProgram.class);
  }

  static Map<String, byte[]> classFile(String root, Class<?> type) throws IOException {
    String name = type.getName().replace('.', '/') + ".class";
    return Map.of(root + name, Files.readAllBytes(Jvm.TEST_CLASSES.resolve(name)));
  }

  static Manifest manifest(String... attributes) throws IOException {
    String text = "Manifest-Version: 1.0\n" + String.join("\n", attributes) + "\n";
    return new Manifest(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  /** Its entries are stored, as Spring Boot needs its libraries. */
  Path writeJar(String name, Manifest manifest, Map<String, byte[]> entries) throws IOException {
    Path jar = home.resolve(name);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> file : entries.entrySet()) {
        CRC32 checksum = new CRC32();
        checksum.update(file.getValue());
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(file.getValue().length);
        entry.setCrc(checksum.getValue());
        out.putNextEntry(entry);
        out.write(file.getValue());
      }
    }
    return jar;
  }

  static Map<String, byte[]> entriesOf(Path jar) throws IOException {
    Map<String, byte[]> entries = new TreeMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : zip.stream().toList()) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return entries;
  }
}
