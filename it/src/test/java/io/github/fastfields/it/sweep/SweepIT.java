package io.github.fastfields.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.subject.ClassFiles;
import io.github.fastfields.it.subject.Figures;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import java.io.File;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;

/** Whatever verified before verifies after, and has the same default serialVersionUID. */
@Tag("long")
class SweepIT {
  /** Jars to sweep in place of the test dependencies, as a class path. */
  private static final String JARS = System.getProperty("sweep.jars");

  static class Sample implements Serializable {
    int value;
  }

  @Test
  void realJars() throws Exception {
    String classPath = JARS == null ? System.getProperty("java.class.path") : JARS;
    Properties counts =
        sweep(
            "jars",
            Stream.of(classPath.split(File.pathSeparator))
                .filter(jar -> jar.endsWith(".jar"))
                .filter(jar -> !Path.of(jar).getFileName().toString().startsWith("fastfields"))
                .toArray(String[]::new));

    assertMostChangesWereJudged(counts, JARS == null ? 200 : 0);
  }

  @Test
  void theJdksOwnModules() throws Exception {
    Properties counts = sweep("jdk");

    assertThat(count(counts, "classes")).isGreaterThan(20_000);
    assertMostChangesWereJudged(counts, 1);
  }

  @Test
  void theJudgesAgreeWithTheJdkAndCanObject() throws Exception {
    String name = Type.getInternalName(Sample.class);
    byte[] bytes = Files.readAllBytes(Jvm.TEST_CLASSES.resolve(name + ".class"));
    ClassNode broken = new ClassNode();
    new ClassReader(bytes).accept(broken, 0);
    broken.methods.get(0).instructions.insert(new InsnNode(Opcodes.POP));
    ClassWriter writer = new ClassWriter(0);
    broken.accept(writer);

    assertThat(Judges.defaultSerialVersionUid(bytes))
        .isEqualTo(ObjectStreamClass.lookup(Sample.class).getSerialVersionUID());
    assertThat(objectionTo(name, bytes)).isNull();
    assertThat(objectionTo(name, writer.toByteArray())).contains("VerifyError");
  }

  private static String objectionTo(String name, byte[] bytes) {
    return Judges.hotSpot(new ClassFiles(Map.of(name, bytes)).newLoader()).objectionTo(name);
  }

  private static Properties sweep(String label, String... jars) throws Exception {
    String printed =
        Jvm.on(Jdk.JDK_25)
            .flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
            .classPath(Jvm.FASTFIELDS_JAR)
            .libraries("asm-")
            .run(Sweep.class, jars)
            .silently();
    return Figures.keep("sweep-" + label, printed);
  }

  /** A class that lacks an optional dependency does not link before, and proves nothing. */
  private static void assertMostChangesWereJudged(Properties counts, int atLeast) {
    assertThat(count(counts, "with-runtime.verified")).isGreaterThanOrEqualTo(atLeast);
    for (String target : List.of("with-runtime", "already-loaded", "self-contained")) {
      assertThat(count(counts, target + ".verified"))
          .isGreaterThanOrEqualTo(count(counts, target + ".changed") * 9 / 10);
    }
  }

  private static int count(Properties counts, String what) {
    return Integer.parseInt(counts.getProperty(what, "0"));
  }
}
