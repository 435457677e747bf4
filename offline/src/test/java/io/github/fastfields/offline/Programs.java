package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Small programs, compiled from text, and ways to run them. */
final class Programs {
  static final String GET_UNSAFE =
      """
      static final sun.misc.Unsafe U = unsafe();
      static sun.misc.Unsafe unsafe() {
        try {
          var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
          field.setAccessible(true);
          return (sun.misc.Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) { throw new AssertionError(e); }
      }
      """;

  static final String COUNTER_SOURCE =
      """
      package lib;
      public class Counter {
        %s
        static final long COUNT;
        static {
          try { COUNT = U.objectFieldOffset(Counter.class.getDeclaredField("count")); }
          catch (NoSuchFieldException e) { throw new AssertionError(e); }
        }
        private volatile int count = 41;
        public static String run() {
          Counter counter = new Counter();
          U.getAndAddInt(counter, COUNT, 1);
          return "count " + counter.count;
        }
      }
      """
          .formatted(GET_UNSAFE);

  private static final Pattern TYPE = Pattern.compile("(?:class|interface) (\\w+)");

  private static final Map<String, byte[]> BOTH =
      compile(
          COUNTER_SOURCE,
          """
          package app;
          public class App {
            public static void main(String[] args) { System.out.print(lib.Counter.run()); }
          }
          """);

  /** Has two Unsafe sites, and answers {@code count 42}. */
  static final Map<String, byte[]> COUNTER = only("lib/Counter.class", BOTH);

  /** Has no site, and prints what the counter answers. */
  static final Map<String, byte[]> APP = only("app/App.class", BOTH);

  private Programs() {}

  static Map<String, byte[]> only(String name, Map<String, byte[]> classes) {
    return Map.of(name, classes.get(name));
  }

  /** The class files by entry name. */
  static Map<String, byte[]> compile(String... sources) {
    try {
      Path folder = Files.createTempDirectory(Path.of("target"), "compiled");
      List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder + "/classes"));
      // The same classes whichever JDK runs the tests. --release would hide the internal Unsafe.
      arguments.addAll(List.of("-source", "17", "-target", "17"));
      for (String source : sources) {
        Matcher type = TYPE.matcher(source);
        String name = type.find() ? type.group(1) : "module-info";
        arguments.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
        if (source.contains("import jdk.internal.misc")) {
          arguments.add("--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
        }
      }
      ByteArrayOutputStream errors = new ByteArrayOutputStream();
      int exit =
          ToolProvider.getSystemJavaCompiler()
              .run(null, null, errors, arguments.toArray(String[]::new));
      assertThat(exit).as(errors.toString(UTF_8)).isZero();
      return filesIn(folder.resolve("classes"));
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
  }

  static Map<String, byte[]> filesIn(Path folder) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
      }
    }
    return files;
  }

  static Path writeTo(Path folder, Map<String, byte[]> files) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    return folder;
  }

  /** What the counter answers when only these and the JDK can be seen. */
  static Object runCounter(Path... classPath) throws Exception {
    URL[] urls = new URL[classPath.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = classPath[i].toUri().toURL();
    }
    try (URLClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
      return loader.loadClass("lib.Counter").getMethod("run").invoke(null);
    }
  }

  /** All that a tool of this JDK, or one at an absolute path, prints. It must succeed. */
  static String fork(String tool, Object... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin").resolve(tool).toString());
    if (tool.equals("java") && Runtime.version().feature() >= 23) {
      // These JDKs would warn. Under deny the output has to work all the same.
      command.add("--sun-misc-unsafe-memory-access=deny");
    }
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}
