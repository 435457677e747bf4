package io.github.fastfields.it.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.ToolProvider;

/**
 * A program that is written out from a table of cases, and prints {@code case: answer} for each. It
 * runs on the real Unsafe, and in each way that a user can run it with the packaged product.
 */
final class Subject {
  enum Way {
    REAL_UNSAFE,
    AGENT,
    AGENT_LINKING,
    AGENT_STRICT,
    REWRITTEN,
    SELF_CONTAINED
  }

  /** The class whose calls a strict agent lets through to Unsafe. */
  static final String PERMITTED = "Permitted";

  private static final String MAIN =
      """
      import sun.misc.Unsafe;

      public class Main {
        static final Unsafe U;

        static {
          try {
            java.lang.reflect.Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            U = (Unsafe) field.get(null);
          } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
          }
        }

        static java.lang.reflect.Field field(Class<?> type, String name) {
          try {
            return type.getDeclaredField(name);
          } catch (NoSuchFieldException e) {
            throw new AssertionError(e);
          }
        }

        public static void main(String[] arguments) throws Exception {
      %s
        }
      }

      %s
      """;

  private final Path folder;
  private final Path classes;

  /**
   * Compiles the program.
   *
   * @param shared the source of the classes that the cases share
   * @param cases by name, the members of a class with {@code static void run(String name)}. They
   *     may call it {@code $Self}.
   */
  Subject(Path folder, String shared, Map<String, String> cases) throws IOException {
    this.folder = folder;
    this.classes = Files.createDirectories(folder.resolve("classes"));
    StringBuilder calls = new StringBuilder();
    StringBuilder types = new StringBuilder(shared);
    int number = 0;
    for (Map.Entry<String, String> each : cases.entrySet()) {
      calls.append("Case%d.run(\"%s\");\n".formatted(++number, each.getKey()));
      types.append(
          "class Case%d {\n%s}\n"
              .formatted(number, each.getValue().replace("$Self", "Case" + number)));
    }
    Path source = Files.writeString(folder.resolve("Main.java"), MAIN.formatted(calls, types));
    String[] arguments = {"--release", "17", "-proc:none", "-d", "" + classes, "" + source};
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int exit = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
    assertThat(exit).as("javac: %s", messages).isZero();
  }

  /** The answers by case. Compilation blocks, so that a loop's count says what has compiled it. */
  Map<String, String> run(Way way, Jdk jdk, String... flags)
      throws IOException, InterruptedException {
    Jvm jvm = Jvm.on(jdk).nativeAccess().flags("-Xbatch", "-XX:+UseSerialGC").flags(flags);
    String classPath = classes.toString();
    switch (way) {
      case REAL_UNSAFE -> jvm.allow();
      case AGENT -> jvm.agent();
      case AGENT_LINKING -> jvm.agent("link=true");
      case AGENT_STRICT -> jvm.deny().agent("strict=true", "permit=" + PERMITTED);
      case REWRITTEN -> classPath = rewritten(jvm, way) + File.pathSeparator + Jvm.FASTFIELDS_JAR;
      case SELF_CONTAINED -> classPath = rewritten(jvm, way, "--self-contained").toString();
    }
    Output output = Output.of(jvm.command("-cp", classPath, "Main"));
    assertThat(output.exit()).as(output.err()).isZero();
    Map<String, String> answers = new TreeMap<>();
    output.out().lines().map(line -> line.split(": ", 2)).forEach(it -> answers.put(it[0], it[1]));
    return answers;
  }

  private Path rewritten(Jvm runner, Way way, String... options)
      throws IOException, InterruptedException {
    runner.allow();
    Path out = folder.resolve(way.name());
    if (!Files.exists(out)) {
      List<String> command = new ArrayList<>(List.of("rewrite"));
      command.addAll(List.of(options));
      command.addAll(List.of("--out=" + out, classes.toString()));
      Output output = Output.of(Jvm.on(Jdk.JDK_25).fastfields(command.toArray()));
      assertThat(output.exit()).as(output.err()).isZero();
      assertThat(out.resolve("classes"))
          .as("what %s rewrote", way)
          .isDirectoryContaining(file -> differsFromOriginal(file.toFile()));
    }
    return out.resolve("classes");
  }

  private boolean differsFromOriginal(File file) {
    return file.length() != classes.resolve(file.getName()).toFile().length();
  }
}
