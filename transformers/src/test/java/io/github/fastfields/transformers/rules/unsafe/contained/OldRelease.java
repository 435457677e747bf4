package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.ToolProvider;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** A fixture compiled for Java 8, and its self-contained output. */
final class OldRelease {
  final Map<String, byte[]> originals = new TreeMap<>();
  final Map<String, byte[]> classes = new TreeMap<>();
  final List<Site> sites = new ArrayList<>();
  private final Class<?> fixture;

  OldRelease(Class<?> fixture, Path output, int classVersion) throws IOException {
    this.fixture = fixture;
    String source = "src/test/java/" + Type.getInternalName(fixture) + ".java";
    String options =
        "-source 8 -target 8 -nowarn -Xlint:-removal -proc:none -XDignore.symbol.file -cp";
    List<String> arguments = new ArrayList<>(List.of(options.split(" ", -1)));
    arguments.addAll(List.of("target/test-classes", "-d", output.toString(), source));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    try (Stream<Path> files = Files.walk(output)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        bytes[7] = (byte) classVersion;
        originals.put(new ClassReader(bytes).getClassName(), bytes);
      }
    }
    classes.putAll(originals);
    Transformer transformer = new Transformer(Options.DEFAULT, Target.SELF_CONTAINED);
    Neighbours lookup = Rewritten.shippedWith(originals);
    originals.forEach(
        (name, bytes) -> {
          Result result = transformer.transform(name, bytes, "fixtures", lookup);
          assertThat(result.failure()).isNull();
          classes.putAll(result.classes());
          sites.addAll(result.sites());
        });
  }

  void assertSameBehaviour() throws Exception {
    assertThat(call(classes)).isEqualTo(call(originals));
  }

  private Object call(Map<String, byte[]> version) throws Exception {
    return Rewritten.call(new BytesLoader(version).loadClass(fixture.getName()));
  }

  /** Asks javac's own record of the Java 8 API for each method that the output calls. */
  void assertCallsOnlyJava8() {
    List<String> options = List.of("--release", "8", "-proc:none");
    JavacTask javac =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, null);
    Elements java8 = javac.getElements();
    assertThat(java8.getTypeElement("java.lang.invoke.VarHandle")).isNull();
    List<MethodInsnNode> calls =
        classes.values().stream()
            .flatMap(ContainedRewriteTest::calls)
            .filter(call -> !classes.containsKey(call.owner))
            .toList();
    assertThat(calls).isNotEmpty();
    for (MethodInsnNode call : calls) {
      TypeElement owner = java8.getTypeElement(call.owner.replace('/', '.'));
      assertThat(owner).as(call.owner).isNotNull();
      String parameters =
          Stream.of(Type.getArgumentTypes(call.desc))
              .map(Type::getClassName)
              .collect(Collectors.joining(",", "(", ")"));
      assertThat(
              Stream.concat(
                  java8.getAllMembers(owner).stream(), owner.getEnclosedElements().stream()))
          .filteredOn(member -> member.getSimpleName().contentEquals(call.name))
          .map(member -> erasure(javac, member))
          .as(call.owner + "." + call.name)
          .contains(parameters + Type.getReturnType(call.desc).getClassName());
    }
  }

  private static String erasure(JavacTask javac, Element member) {
    return javac.getTypes().erasure(member.asType()).toString();
  }
}
