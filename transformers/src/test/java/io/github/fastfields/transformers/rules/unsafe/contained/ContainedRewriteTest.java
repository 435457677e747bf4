package io.github.fastfields.transformers.rules.unsafe.contained;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V1_8;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.FullStack;
import io.github.fastfields.transformers.testing.Rewritten;
import io.github.fastfields.transformers.testing.Unsafes;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

class ContainedRewriteTest {
  @ParameterizedTest
  @ValueSource(
      classes = {
        Counter.class,
        BeyondUpdaters.class,
        HelperEffects.class,
        HelperHandlers.class,
        IllTyped.class,
        NearMisses.class,
        NeededOffsets.class,
        NestedUser.class,
        RemovedMembers.class
      })
  void keepsBehaviourGivesReasonsAndIsDoneInOnePass(Class<?> fixture) throws Exception {
    Rewritten rewritten = rewrite(fixture).assertSameBehaviourAndMarkedSites(RuleId.UNSAFE);

    Path source = Path.of("src/test/java", Type.getInternalName(fixture) + ".java");
    List<String> lines = Files.readAllLines(source);
    for (Site site : rewritten.sites()) {
      if (site.outcome() == Outcome.KEPT) {
        assertThat(lines.get(site.line() - 1))
            .contains("(" + site.decision().reason().code() + ")");
      }
    }
    Map<String, byte[]> output = rewritten.classes();
    Transformer again = new Transformer(Options.DEFAULT, Target.SELF_CONTAINED);
    Neighbours lookup = Rewritten.shippedWith(output);
    output.forEach(
        (name, bytes) -> {
          assertThat(again.transform(name, bytes, "", lookup).changed()).as(name).isFalse();
          assertThat(calls(bytes)).noneMatch(call -> call.owner.contains("fastfields/runtime"));
        });
  }

  @Test
  void replacesOffsetsAndTheirHelperWithStaticFinalVarHandles() throws Exception {
    Rewritten rewritten = rewrite(Counter.class);

    assertThat(rewritten.classes()).hasSize(2);
    assertThat(rewritten.classes().values().stream().flatMap(ContainedRewriteTest::calls))
        .noneMatch(call -> call.owner.equals(UnsafeUse.UNSAFE));
    assertThat(staticLongs(rewritten.load())).isEmpty();
    assertThat(rewritten.load().getDeclaredFields())
        .filteredOn(Field::isSynthetic)
        .hasSize(3)
        .allMatch(field -> field.toString().contains("static final java.lang.invoke.VarHandle"));
  }

  @Test
  void leavesOutCallsToAHelperThatOnlyFindsAnOffset() {
    byte[] user =
        rewrite(HelperEffects.class).classes().get(Type.getInternalName(HelperEffects.User.class));

    assertThat(calls(user)).map(call -> call.name).contains("loudOffset").doesNotContain("offset");
  }

  @Test
  void removesOnlyTheOffsetsThatNothingNeeds() throws Exception {
    assertThat(staticLongs(rewrite(NeededOffsets.class).load()))
        .containsExactlyInAnyOrder("SHARED", "COMPARED", "STORED", "REFLECTED", "global");
    assertThat(staticLongs(rewrite(BeyondUpdaters.class).load())).isEmpty();
  }

  @Test
  void removesAnOffsetOnceItsWholeNestIsDirect() throws Exception {
    Class<?> host = rewrite(NestedUser.class).load();

    assertThat(Stream.of(host.getNestMembers()).flatMap(ContainedRewriteTest::staticLongs))
        .containsExactlyInAnyOrder("LAZY", "PRINTED", "EARLY");
  }

  @Test
  void keepsAnOffsetThatAnExcludedNestmateReads() throws Exception {
    Options options = Options.of(List.of(), List.of(), List.of("*$Inner"));

    assertThat(offsetsLeftIn(NestedUser.class, options, nestOf(NestedUser.class)))
        .containsExactly("STATE");
  }

  @Test
  void keepsAnOffsetThatANestmateOnTheClassPathReads() throws Exception {
    Set<Class<?>> shipped = nestOf(NestedUser.class);
    assertThat(offsetsLeftIn(NestedUser.class, Options.DEFAULT, shipped)).isEmpty();

    shipped.remove(NestedUser.Inner.class);
    assertThat(offsetsLeftIn(NestedUser.class, Options.DEFAULT, shipped)).containsExactly("STATE");
  }

  @ParameterizedTest
  @ValueSource(classes = {ReadsByName.class, ListsFields.class})
  void keepsAnOffsetThatAShippedClassMayReadByReflection(Class<?> reader) throws Exception {
    Set<Class<?>> shipped = nestOf(NestedUser.class);
    shipped.add(reader);

    assertThat(offsetsLeftIn(NestedUser.class, Options.DEFAULT, shipped)).containsExactly("STATE");
  }

  @Test
  void anEnumConstantOfTheSameNameKeepsNoOffset() throws Exception {
    Set<Class<?>> shipped = nestOf(NestedUser.class);
    shipped.add(Part.class);

    assertThat(offsetsLeftIn(NestedUser.class, Options.DEFAULT, shipped)).isEmpty();
  }

  enum Part {
    STATE
  }

  interface ReadsByName {
    static Field find(Class<?> type) throws NoSuchFieldException {
      return type.getDeclaredField("STATE");
    }
  }

  interface ListsFields {
    static Field[] find() {
      return NestedUser.class.getDeclaredFields();
    }
  }

  @Test
  void provesNothingFromAHelperThatMayBeUpgraded() {
    Set<Class<?>> shipped = nestOf(FarField.class);
    assertThat(transform(FarField.class, Options.DEFAULT, shipped).changed()).isTrue();

    shipped.remove(Unsafes.class);
    assertThat(transform(FarField.class, Options.DEFAULT, shipped).sites())
        .map(site -> site.decision().reason().code())
        .containsExactly("offset-not-proven");
  }

  private static Set<Class<?>> nestOf(Class<?> host) {
    Set<Class<?>> classes = new HashSet<>(List.of(host.getNestMembers()));
    classes.add(Unsafes.class);
    return classes;
  }

  private static Result transform(Class<?> type, Options options, Set<Class<?>> shipped) {
    Set<String> names = shipped.stream().map(Type::getInternalName).collect(toSet());
    String name = Type.getInternalName(type);
    return new Transformer(options, Target.SELF_CONTAINED)
        .transform(name, Rewritten.read(name), "", new Neighbours(Rewritten::read, names));
  }

  private static Stream<String> offsetsLeftIn(Class<?> type, Options options, Set<Class<?>> shipped)
      throws ClassNotFoundException {
    Result result = transform(type, options, shipped);
    assertThat(result.changed()).isTrue();
    return staticLongs(new BytesLoader(result.classes()).loadClass(type.getName()));
  }

  @Test
  void plainAccessesStayInTheirLoopsWhereUnsafesWould() {
    assertThat(rewrite(IllTyped.class).sites())
        .filteredOn(site -> site.method().equals("plain"))
        .map(site -> site.decision().after())
        .filteredOn(after -> after.contains("_HANDLE"))
        .containsExactly(
            "COUNT_HANDLE.setOpaque(this, value)",
            "COUNT_HANDLE.getOpaque(this)",
            "COUNT_HANDLE.get(this)");
  }

  @Test
  void aHandleThatMeetsAFullStackIsMadeOnceThereIsSpace() throws Exception {
    Rewritten rewritten = rewrite(FarField.class);
    Runnable access = (Runnable) rewritten.load().getConstructor().newInstance();

    FullStack.runAtEveryDepth(access);
    access.run();

    assertThat(((IntSupplier) access).getAsInt()).isEqualTo(2);
    assertThat(rewritten.sites()).map(Site::outcome).containsExactly(Outcome.DIRECT);
  }

  @Test
  void keepsEachAccessMode() {
    assertThat(rewrite(Counter.class).sites())
        .filteredOn(site -> site.method().equals("ints"))
        .map(site -> site.decision().after())
        .containsExactly(
            "COUNT_HANDLE.getAndAdd(this, value)",
            "COUNT_HANDLE.compareAndSet(this, expected, value)",
            "COUNT_HANDLE.getAndSet(this, value)",
            "COUNT_HANDLE.get(this)",
            "COUNT_HANDLE.setRelease(this, value)",
            "this.count",
            "this.count = value");
  }

  @Test
  void givesJava8UpdatersAndNothingNewer(@TempDir Path output) throws Exception {
    OldRelease java8 = new OldRelease(Counter.class, output, V1_8);

    java8.assertSameBehaviour();
    java8.assertCallsOnlyJava8();
    assertThat(java8.sites).isNotEmpty().allMatch(site -> site.outcome() == Outcome.DIRECT);
    assertThat(java8.sites)
        .map(site -> site.decision().after())
        .contains("COUNT_UPDATER.lazySet(this, value)");
    assertThat(java8.classes.keySet()).isEqualTo(java8.originals.keySet());
    assertThat(java8.classes.values()).allMatch(bytes -> bytes[7] == V1_8);
  }

  @Test
  void avoidsLazySetInJava5Classes(@TempDir Path output) throws Exception {
    OldRelease java5 = new OldRelease(Counter.class, output, V1_5);

    java5.assertSameBehaviour();
    assertThat(java5.classes.values().stream().flatMap(ContainedRewriteTest::calls))
        .map(call -> call.name)
        .contains("newUpdater", "set")
        .doesNotContain("lazySet");
  }

  @Test
  void keepsWhatJava8HasNoUpdaterFor(@TempDir Path output) throws Exception {
    OldRelease java8 = new OldRelease(BeyondUpdaters.class, output, V1_8);

    java8.assertSameBehaviour();
    assertThat(java8.classes).containsAllEntriesOf(java8.originals);
    assertThat(java8.sites)
        .map(site -> site.decision().reason().code())
        .containsOnly("java-8-needs-own-field", "java-8-needs-volatile-field");
  }

  private static Rewritten rewrite(Class<?> fixture) {
    return Rewritten.of(fixture, Target.SELF_CONTAINED, RuleId.UNSAFE);
  }

  private static Stream<String> staticLongs(Class<?> type) {
    return Stream.of(type.getDeclaredFields())
        .filter(field -> field.getType() == long.class && field.toString().contains("static"))
        .map(Field::getName);
  }

  static Stream<MethodInsnNode> calls(byte[] classFile) {
    ClassNode node = new ClassNode();
    new ClassReader(classFile).accept(node, 0);
    return node.methods.stream()
        .flatMap(method -> Stream.of(method.instructions.toArray()))
        .filter(MethodInsnNode.class::isInstance)
        .map(MethodInsnNode.class::cast);
  }
}
