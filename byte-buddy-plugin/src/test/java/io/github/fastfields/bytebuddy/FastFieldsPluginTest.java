package io.github.fastfields.bytebuddy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fastfields.transformers.model.Target;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import net.bytebuddy.build.BuildLogger;
import net.bytebuddy.build.Plugin;
import net.bytebuddy.build.Plugin.Factory.UsingReflection.ArgumentResolver;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.matcher.ElementMatchers;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class FastFieldsPluginTest {
  private static final List<Class<?>> CLASSES =
      List.of(Tally.class, Tally.Step.class, Tally.Plain.class);

  @TempDir Path source;
  @TempDir Path target;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private ClassFileLocator dependencies = ClassFileLocator.ForClassLoader.ofPlatformLoader();

  @BeforeEach
  void copyClasses() throws IOException {
    for (Class<?> type : CLASSES) {
      Files.createDirectories(file(source, type).getParent());
      Files.write(file(source, type), ClassFileLocator.ForClassLoader.read(type));
    }
  }

  @Test
  void rewritesWithoutChangingBehaviour() throws Exception {
    Plugin.Engine.Summary summary = run(target, fastFields());

    assertThat(summary.getTransformed())
        .map(TypeDescription::getSimpleName)
        .containsOnly("Tally", "Step");
    assertThat(call(target)).isEqualTo(new Tally().call());
    assertThat(unsafeCalls(target))
        .contains("arrayBaseOffset")
        .doesNotContain("getAndAddInt", "fullFence");
    assertThat(file(target, Tally.Plain.class))
        .hasSameBinaryContentAs(file(source, Tally.Plain.class));
    assertThat(log.toString(StandardCharsets.UTF_8))
        .containsOnlyOnce(
            "kept U.arrayBaseOffset(arrayClass) in " + Tally.class.getName() + " (Tally.java:")
        .contains("COUNT_HANDLE.getAndAdd(this, value)");
  }

  @Test
  void rewritesInPlace() throws Exception {
    run(source, fastFields());

    assertThat(call(source)).isEqualTo(new Tally().call());
    assertThat(unsafeCalls(source)).doesNotContain("getAndAddInt");
  }

  @Test
  void provesNothingFromADependency(@TempDir Path library) throws Exception {
    Files.createDirectories(file(library, Tally.class).getParent());
    Files.move(file(source, Tally.class), file(library, Tally.class));
    dependencies =
        new ClassFileLocator.Compound(
            dependencies, new ClassFileLocator.ForFolder(library.toFile()));
    run(target, fastFields("rules=unsafe"));

    assertThat(file(target, Tally.Step.class))
        .hasSameBinaryContentAs(file(source, Tally.Step.class));
    assertThat(log.toString(StandardCharsets.UTF_8)).contains("kept U.getAndAddInt");
  }

  @Test
  void keepsTheWorkOfPluginsBeforeAndAfterIt() throws Exception {
    run(target, addingField("earlier"), fastFields(), addingField("later"));

    try (URLClassLoader loader = loaderOf(target)) {
      assertThat(loader.loadClass(Tally.class.getName()).getDeclaredFields())
          .extracting(Field::getName)
          .contains("earlier", "fastfields$count", "later");
    }
  }

  @Test
  void takesOptions() throws Exception {
    run(target, fastFields("rules=unsafe, excludes=*$Step"));

    assertThat(call(target)).isEqualTo(new Tally().call());
    assertThat(unsafeCalls(target)).containsOnlyOnce("getAndAddInt", "fullFence");
  }

  @Test
  void takesListsJoinedByCommasAsTheAgentDoes() throws Exception {
    run(target, fastFields("rules=unsafe,fence,excludes=*.Other,*$Step"));

    assertThat(call(target)).isEqualTo(new Tally().call());
    assertThat(unsafeCalls(target)).containsOnlyOnce("getAndAddInt");
  }

  @Test
  void linksTheRestOnlyForAProjectThatHasTheRuntime() throws Exception {
    assertThatThrownBy(() -> run(target, fastFields("runtime=true")))
        .hasStackTraceContaining("needs io.github.fastfields:fastfields-runtime");

    dependencies =
        new ClassFileLocator.Compound(
            dependencies,
            ClassFileLocator.Simple.of(
                Target.WITH_RUNTIME.linker().replace('/', '.'), new byte[0]));
    run(target, fastFields("runtime=true"));

    assertThat(unsafeCalls(target)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rule=unsafe", "unsafe", "rules=unsafe,runtime"})
  void namesAWrongOptionAndTheValidOnes(String options) {
    assertThatThrownBy(() -> run(target, fastFields(options)))
        .hasStackTraceContaining("valid options are runtime=true, rules=");
  }

  /** Resolves the constructor as Byte Buddy's Gradle and Maven plugins do. */
  private Plugin.Factory fastFields(String... options) {
    BuildLogger logger =
        new BuildLogger.StreamWriting(new PrintStream(log, true, StandardCharsets.UTF_8));
    Plugin.Factory.UsingReflection factory =
        new Plugin.Factory.UsingReflection(FastFieldsPlugin.class)
            .with(ArgumentResolver.ForType.of(BuildLogger.class, logger));
    return options.length == 0
        ? factory
        : factory.with(new ArgumentResolver.ForIndex(1, options[0]));
  }

  private static Plugin.Factory addingField(String name) {
    return new Plugin.Factory.Simple(
        new Plugin.ForElementMatcher(ElementMatchers.named(Tally.class.getName())) {
          @Override
          public DynamicType.Builder<?> apply(
              DynamicType.Builder<?> builder, TypeDescription type, ClassFileLocator locator) {
            return builder.defineField(name, int.class);
          }

          @Override
          public void close() {}
        });
  }

  private Plugin.Engine.Summary run(Path output, Plugin.Factory... plugins) throws IOException {
    return new Plugin.Engine.Default()
        .with(dependencies)
        .apply(source.toFile(), output.toFile(), plugins);
  }

  private static Object call(Path classes) throws Exception {
    try (URLClassLoader loader = loaderOf(classes)) {
      return ((Callable<?>) loader.loadClass(Tally.class.getName()).getConstructor().newInstance())
          .call();
    }
  }

  private static URLClassLoader loaderOf(Path classes) throws IOException {
    return new URLClassLoader(
        new URL[] {classes.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
  }

  private static List<String> unsafeCalls(Path classes) throws IOException {
    List<String> names = new ArrayList<>();
    for (Class<?> type : CLASSES) {
      ClassNode node = new ClassNode();
      new ClassReader(Files.readAllBytes(file(classes, type))).accept(node, 0);
      for (MethodNode method : node.methods) {
        for (AbstractInsnNode at : method.instructions) {
          if (at instanceof MethodInsnNode call && call.owner.equals("sun/misc/Unsafe")) {
            names.add(call.name);
          }
        }
      }
    }
    return names;
  }

  private static Path file(Path classes, Class<?> type) {
    return classes.resolve(type.getName().replace('.', '/') + ".class");
  }
}
