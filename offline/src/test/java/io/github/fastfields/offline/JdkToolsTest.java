package io.github.fastfields.offline;

import static io.github.fastfields.offline.Programs.APP;
import static io.github.fastfields.offline.Programs.COUNTER;
import static io.github.fastfields.offline.Programs.COUNTER_SOURCE;
import static io.github.fastfields.offline.Programs.fork;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.ClassRoots;
import io.github.fastfields.transformers.spi.Companion;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ModuleHashesAttribute;
import org.objectweb.asm.commons.ModuleTargetAttribute;
import org.objectweb.asm.tree.ClassNode;

/** What the JDK's tools made is still understood, and they accept the output. */
class JdkToolsTest extends Workspace {
  private static final String DESCRIPTOR = "module-info.class";

  @Test
  void aDescriptorKeepsItsTargetAndHashes() throws Exception {
    Map<String, byte[]> module =
        Programs.compile("module demo { requires jdk.unsupported; }", COUNTER_SOURCE);
    ClassNode node = parse(module.get(DESCRIPTOR));
    node.visitAttribute(new ModuleTargetAttribute("linux-amd64"));
    node.visitAttribute(
        new ModuleHashesAttribute("SHA-256", List.of("other"), List.of(new byte[32])));
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    module.put(DESCRIPTOR, writer.toByteArray());

    Rewrite rewrite = rewrite(Zip.of(module).write(home.resolve("m.jar")));

    assertCounterIsRewritten(rewrite.report());
    assertThat(fork("jar", "--describe-module", "--file", out.resolve("m.jar")))
        .contains("requires io.github.fastfields.runtime")
        .contains("platform linux-amd64")
        .contains("hashes other SHA-256");
    assertStable(rewrite);
  }

  @Test
  void theHashOfARewrittenModuleIsNoLongerDemanded() throws Exception {
    Map<String, byte[]> base = Programs.compile("module base {}");
    Map<String, byte[]> demo = new HashMap<>(COUNTER);
    demo.putAll(APP);
    ClassNode node =
        parse(Programs.compile("module demo { requires jdk.unsupported; }").get(DESCRIPTOR));
    node.module.visitRequire("base", 0, null);
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    demo.put(DESCRIPTOR, writer.toByteArray());
    Path hashed = Zip.of(demo).write(home.resolve("in/demo.jar"));
    Path hashing = home.resolve("base.jar");
    Path classes = Programs.writeTo(home.resolve("base"), base);
    fork("jar", "-c", "-f", hashing, "-p", hashed, "--hash-modules", "demo", "-C", classes, ".");
    assertThat(fork("jar", "--describe-module", "--file", hashing)).contains("hashes demo");

    assertCounterIsRewritten(rewrite(hashing, hashed).report());

    assertThat(fork("java", "-p", out, "-m", "demo/app.App")).isEqualTo("count 42");
  }

  @Test
  void noClassOfAMultiReleaseJarIsTooNewForItsFolder() throws Exception {
    Map<String, byte[]> forJava11 = withVersion(Opcodes.V11, COUNTER);
    Path jar =
        Zip.withManifest("Multi-Release: true")
            .addAll("", withVersion(Opcodes.V1_8, COUNTER))
            .addAll("", APP)
            .addAll("META-INF/versions/11/", forJava11)
            .write(home.resolve("a.jar"));

    Rewrite rewrite = rewrite(jar);

    Map<String, byte[]> entries = Zip.read(out.resolve("a.jar"));
    assertThat(entries.keySet())
        .anyMatch(name -> name.startsWith("META-INF/versions/17/lib/Counter" + Companion.MARKER));
    entries.forEach(
        (name, bytes) -> {
          if (name.endsWith(".class")) {
            int release = ByteBuffer.wrap(bytes).getChar(6) - Opcodes.V17 + 17;
            int folder = ClassRoots.versionOf(name);
            assertThat(release).as(name).isLessThanOrEqualTo(folder == 0 ? 17 : folder);
          }
        });
    assertThat(fork("jar", "--validate", "--file", out.resolve("a.jar"))).isEmpty();
    assertThat(fork("java", "-cp", out + "/*", "app.App")).isEqualTo("count 42");
    assertStable(rewrite);
  }

  @Test
  void anIndexDoesNotHideTheRuntime() throws Exception {
    Path tool =
        Zip.withManifest("Main-Class: app.App", "Automatic-Module-Name: tool")
            .addAll("", APP)
            .addAll("", COUNTER)
            .add("META-INF/INDEX.LIST", "JarIndex-Version: 1.0\n\ntool.jar\napp\nlib\n\n")
            .write(home.resolve("tool.jar"));

    Rewrite rewrite = rewrite(tool, new Zip().add("r", "").write(home.resolve("other.jar")));

    assertCounterIsRewritten(rewrite.report());
    assertThat(fork("java", "-jar", out.resolve("tool.jar"))).isEqualTo("count 42");
  }

  @Test
  @Tag("long")
  void jlinkTakesARewrittenModuleAndTheRuntime() throws Exception {
    Map<String, byte[]> module =
        Programs.compile("module demo { requires jdk.unsupported; }", COUNTER_SOURCE);
    Path jar = Zip.of(module).addAll("", APP).write(home.resolve("m.jar"));
    assertCounterIsRewritten(rewrite(jar).report());

    Path image = home.resolve("image");
    fork("jlink", "-p", out, "--add-modules", "demo", "--output", image);

    assertThat(fork(image.resolve("bin/java").toString(), "-m", "demo/app.App"))
        .isEqualTo("count 42");
  }

  private static ClassNode parse(byte[] bytes) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    return node;
  }

  private static Map<String, byte[]> withVersion(int version, Map<String, byte[]> classes) {
    Map<String, byte[]> changed = new HashMap<>();
    classes.forEach(
        (name, bytes) ->
            changed.put(name, ByteBuffer.wrap(bytes.clone()).putChar(6, (char) version).array()));
    return changed;
  }
}
