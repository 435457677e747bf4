package io.github.fastfields.transformers.rules.handle;

import static io.github.fastfields.transformers.model.RuleId.CONSTANT_HANDLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Type;

class ConstantHandleRuleTest {
  private static Rewritten rewrite(Class<?> fixture) {
    return Rewritten.of(fixture, Target.SELF_CONTAINED, CONSTANT_HANDLE);
  }

  @ParameterizedTest
  @ValueSource(classes = {Guards.class, Sharing.class})
  void rewritesTheMarkedSitesOnce(Class<?> fixture) throws Exception {
    Rewritten rewritten = rewrite(fixture).assertSameBehaviourAndMarkedSites(CONSTANT_HANDLE);
    Listing.assertSettled(rewritten, CONSTANT_HANDLE);
    assertThat(rewritten.classes().values())
        .noneMatch(bytes -> new String(bytes, ISO_8859_1).matches("(?s).*(Template|jspecify).*"));
  }

  @Test
  void pinsEveryKindOfHandleOnFirstUse() throws Exception {
    Rewritten rewritten = rewrite(Guards.class);
    Class<?> fixture = rewritten.load();
    Rewritten.call(fixture);
    VarHandle lazy = (VarHandle) read(fixture, "lazy", null);
    List<Object> pinned = fieldsOf(rewritten, fixture, "PINNED");
    assertThat(pinned)
        .hasSize(4)
        .contains(
            read(fixture, "ints", null), read(fixture, "longs", null), read(fixture, "refs", null));
    // Other code can get this one, so the constant is a copy.
    assertThat(pinned)
        .filteredOn(VarHandle.class::isInstance)
        .singleElement()
        .isNotSameAs(lazy)
        .hasToString(lazy.toString());
  }

  @Test
  void aHandleThatKeepsChangingTurnsItsGuardOff() throws Exception {
    Rewritten rewritten = rewrite(Sharing.class);
    Class<?> fixture = rewritten.load();
    Class<?> named = fixture.getClassLoader().loadClass(Sharing.Named.class.getName());
    Rewritten.call(fixture);
    assertThat(guardsOf(rewritten, named)).singleElement().isInstanceOf(Object.class);
    for (int i = 0; i < 600; i++) {
      Rewritten.call(fixture);
    }
    assertThat(guardsOf(rewritten, named)).singleElement().isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void instancesShareTheHandlesThatNoCodeCanCompare(boolean isLoaded) throws Exception {
    Target target = isLoaded ? Target.WITH_RUNTIME.withFixedMembers() : Target.SELF_CONTAINED;
    Class<?> hidden =
        Rewritten.of(Sharing.class, target, CONSTANT_HANDLE)
            .load()
            .getClassLoader()
            .loadClass(Sharing.Hidden.class.getName());
    var constructor = hidden.getDeclaredConstructor();
    constructor.setAccessible(true);
    for (String field : List.of("updater", "handle")) {
      assertThat(read(hidden, field, constructor.newInstance()))
          .isSameAs(read(hidden, field, constructor.newInstance()));
    }
  }

  @Test
  void aLoadedClassHasTheSameSitesWithoutNewMembers() throws Exception {
    Rewritten rewritten =
        Rewritten.of(Sharing.class, Target.WITH_RUNTIME.withFixedMembers(), CONSTANT_HANDLE)
            .assertSameBehaviourAndMarkedSites(CONSTANT_HANDLE);
    assertThat(Listing.classOf(rewritten, Sharing.Hidden.class).methods)
        .noneMatch(method -> method.name.startsWith(ClassEdit.MEMBER_PREFIX));
    assertThat(Listing.of(rewritten, Sharing.Hidden.class, "next"))
        .anyMatch(name -> name.startsWith("getVolatile$"));
  }

  @Test
  void pinsHandlesOfItsOwnLoaderThatShowWhatTheyReferTo() throws Exception {
    Rewritten rewritten = rewrite(Library.class);
    Map<String, byte[]> classes = new HashMap<>(rewritten.classes());
    String application = Type.getInternalName(Application.class);
    classes.put(application, Rewritten.read(application));
    ClassLoader loader = new BytesLoader(classes);
    assertThat(Rewritten.call(loader.loadClass(Application.class.getName()))).isEqualTo(6);
    assertThat(guardsOf(rewritten, loader.loadClass(Library.class.getName())))
        .filteredOn(Objects::nonNull)
        .hasSize(2);
  }

  @Test
  void pinsAnUpdaterThatIsOnlyHandedOnWithItsObject() throws Exception {
    Rewritten rewritten = rewrite(Guards.class);
    Class<?> fixture = rewritten.load();
    Rewritten.call(fixture);

    Class<?> singleton = fixture.getClassLoader().loadClass(Guards.Singleton.class.getName());
    assertThat(guardsOf(rewritten, singleton))
        .containsExactly(read(singleton, "updater", read(singleton, "INSTANCE", null)));
  }

  @Test
  void withoutOtherClassesItGuardsTheResultOfTheirGettersButNotOfTheirConstants() throws Exception {
    Rewritten alone =
        Rewritten.alone(Guards.class, Target.SELF_CONTAINED, CONSTANT_HANDLE).assertSameBehaviour();

    assertThat(alone.sites())
        .filteredOn(site -> site.className().equals(Guards.Elsewhere.class.getName()))
        .map(site -> site.method() + " " + site.outcome().label())
        .containsExactly("viaGetter direct");
  }

  @Test
  void withoutOtherClassesItSharesOnlyWhereNoNestmateCouldCompare() throws Exception {
    Rewritten alone =
        Rewritten.alone(Sharing.class, Target.SELF_CONTAINED, CONSTANT_HANDLE)
            .assertSameBehaviour();

    assertThat(alone.sites())
        .filteredOn(site -> site.decision().operation().matches("newUpdater|findVarHandle"))
        .isNotEmpty()
        .allMatch(site -> site.outcome() == Outcome.KEPT);
    assertThat(Rewritten.alone(Copied.class, Target.SELF_CONTAINED, CONSTANT_HANDLE).sites())
        .map(site -> site.decision().operation() + " " + site.outcome().label())
        .contains("findVarHandle direct");
  }

  @Test
  void keepsNoChildLoaderAlive() throws Exception {
    Rewritten rewritten = rewrite(Library.class);
    Class<?> library = rewritten.load();
    WeakReference<ClassLoader> child = runInChildOf(library.getClassLoader());
    for (int attempt = 0; attempt < 20 && child.get() != null; attempt++) {
      System.gc();
    }
    assertThat(child.get()).isNull();
    assertThat(guardsOf(rewritten, library)).hasSize(3).containsOnlyNulls();
  }

  private static WeakReference<ClassLoader> runInChildOf(ClassLoader parent) throws Exception {
    byte[] bytes = Rewritten.read(Type.getInternalName(Application.class));
    var child =
        new ClassLoader(parent) {
          final Class<?> application = defineClass(null, bytes, 0, bytes.length);
        };
    var callable = (Callable<?>) child.application.getConstructor().newInstance();
    assertThat(callable.call()).isEqualTo(6);
    return new WeakReference<>(child);
  }

  /** What each guard of a class expects: null unless it has a pinned handle and is on. */
  private static List<Object> guardsOf(Rewritten rewritten, Class<?> owner) throws Exception {
    return fieldsOf(rewritten, owner, "expected");
  }

  private static List<Object> fieldsOf(Rewritten rewritten, Class<?> owner, String prefix)
      throws Exception {
    List<Object> guards = new ArrayList<>();
    for (String name : rewritten.classes().keySet()) {
      if (name.startsWith(Type.getInternalName(owner) + Companion.MARKER)) {
        Class<?> companion = owner.getClassLoader().loadClass(name.replace('/', '.'));
        for (Field field : companion.getDeclaredFields()) {
          if (field.getName().startsWith(prefix)) {
            guards.add(read(companion, field.getName(), null));
          }
        }
      }
    }
    return guards;
  }

  private static Object read(Class<?> type, String name, Object instance) throws Exception {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(instance);
  }
}
