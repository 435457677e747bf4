package io.github.fastfields.it.company;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.subject.Ledger;
import io.github.fastfields.it.subject.TheUnsafe;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import org.objectweb.asm.Type;

/** Packages {@link Shop}, and checks that it ran rewritten. */
final class Shops {
  static final List<Class<?>> CLASSES = List.of(Shop.class, Ledger.class, TheUnsafe.class);
  static final Path JCTOOLS = Jvm.jars("jctools-core").get(0);

  private Shops() {}

  /** Adds the agent so that on JDK 25 any call that was not rewritten throws. */
  static Jvm strictly(Jvm jvm, Path folder) {
    return jvm.deny().nativeAccess().agent("strict=true", "report=" + reportIn(folder));
  }

  static Path reportIn(Path folder) {
    return folder.resolve("report.json");
  }

  static JsonReport assertRewritten(Path folder) throws IOException {
    JsonReport report = JsonReport.read(reportIn(folder));
    assertThat(report.failures()).isEmpty();
    assertThat(report.outcomes("unsafe", Ledger.class.getName())).containsOnly("direct", "linked");
    assertThat(report.outcomes("fence", Ledger.class.getName())).containsOnly("direct");
    return report;
  }

  static Map<String, byte[]> entriesOf(String prefix, List<Class<?>> classes) {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    for (Class<?> type : classes) {
      String name = Type.getInternalName(type);
      entries.put(prefix + name + ".class", BytesLoader.onClassPath(name));
    }
    return entries;
  }

  /** Writes a jar without compression, which nested jars must not have. */
  static Path jar(Path file, Map<String, String> attributes, Map<String, byte[]> entries)
      throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.forEach(manifest.getMainAttributes()::putValue);
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      for (Map.Entry<String, byte[]> content : entries.entrySet()) {
        CRC32 checksum = new CRC32();
        checksum.update(content.getValue());
        JarEntry entry = new JarEntry(content.getKey());
        entry.setMethod(JarEntry.STORED);
        entry.setSize(content.getValue().length);
        entry.setCrc(checksum.getValue());
        jar.putNextEntry(entry);
        jar.write(content.getValue());
      }
    }
    return file;
  }
}
