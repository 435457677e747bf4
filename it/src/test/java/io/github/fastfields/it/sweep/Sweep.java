package io.github.fastfields.it.sweep;

import io.github.fastfields.it.subject.ClassFiles;
import io.github.fastfields.it.sweep.Judges.Verifier;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs in a forked JVM: rewrites jars, or else the JDK's modules, with all rules for each target.
 * Prints its counts as properties, and its faults on standard error.
 */
final class Sweep {
  private static final Map<String, Target> TARGETS =
      Map.of(
          "with-runtime", Target.WITH_RUNTIME,
          "already-loaded", Target.WITH_RUNTIME.withFixedMembers(),
          "self-contained", Target.SELF_CONTAINED);

  private final Map<String, Integer> counts = new TreeMap<>();

  private Sweep() {}

  public static void main(String[] jars) throws IOException {
    Sweep sweep = new Sweep();
    if (jars.length == 0) {
      try (Stream<Path> modules =
          Files.list(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules"))) {
        for (Path module : modules.toList()) {
          ClassFiles classes = ClassFiles.read(module);
          sweep.check(classes, classes, Sweep::classFileApi);
        }
      }
    } else {
      sweep.checkJars(Stream.of(jars).map(Path::of).toList());
    }
    sweep.counts.forEach((what, count) -> System.out.println(what + "=" + count));
  }

  /** Each jar comes first on a class path of them all, since two may have a class of one name. */
  private void checkJars(List<Path> jars) throws IOException {
    List<ClassFiles> each = new ArrayList<>();
    Map<String, byte[]> all = new TreeMap<>();
    for (Path jar : jars) {
      ClassFiles classes = ClassFiles.read(jar);
      each.add(classes);
      all.putAll(classes.byName());
    }
    for (ClassFiles jar : each) {
      check(jar, new ClassFiles(all).with(jar.byName()), it -> Judges.hotSpot(it.newLoader()));
    }
  }

  private void check(ClassFiles input, ClassFiles around, Function<ClassFiles, Verifier> judge) {
    count("inputs", 1);
    count("classes", input.byName().size());
    Verifier before = judge.apply(around);
    Neighbours neighbours = new Neighbours(around.byName()::get, input.byName().keySet());
    TARGETS.forEach(
        (label, target) -> {
          Map<String, Result> changed = new TreeMap<>();
          Map<String, byte[]> written = new TreeMap<>();
          for (String name : input.byName().keySet()) {
            // A loaded class is judged alone, as the agent judges every class.
            Result result =
                around.transform(
                    name, target, target.mayAddMembers() ? neighbours : Neighbours.none());
            if (result.failure() != null) {
              System.err.println(label + ": " + result.failure());
            }
            result
                .sites()
                .forEach(site -> count(label + "." + site.rule() + "." + site.outcome(), 1));
            if (result.changed()) {
              changed.put(name, result);
              written.putAll(result.classes());
            }
          }
          Verifier after = judge.apply(around.with(written));
          changed.forEach(
              (name, result) -> {
                count(label + ".changed", 1);
                if (before.objectionTo(name) == null) {
                  count(label + ".verified", 1);
                  Judges.faultsIn(result, name, input.byName().get(name), after)
                      .forEach(fault -> System.err.println(label + ": " + fault));
                }
              });
        });
  }

  /** The JDK's port of HotSpot's verifier, since only the boot loader may define most of these. */
  private static Verifier classFileApi(ClassFiles classes) {
    return name -> {
      try {
        Class<?> api = Class.forName("java.lang.classfile.ClassFile");
        Method verify = api.getMethod("verify", byte[].class);
        Object context = api.getMethod("of").invoke(null);
        List<?> errors = (List<?>) verify.invoke(context, (Object) classes.byName().get(name));
        return errors.isEmpty() ? null : errors.toString();
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("this needs JDK 24 or later", e);
      }
    };
  }

  private void count(String what, int more) {
    counts.merge(what, more, Integer::sum);
  }
}
