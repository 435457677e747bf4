package io.github.fastfields.transformers.rules.handle;

import static io.github.fastfields.transformers.model.RuleId.REFLECTIVE_FIELD;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ReflectiveFieldRuleTest {
  private final Rewritten rewritten =
      Rewritten.of(Reflective.class, Target.WITH_RUNTIME, REFLECTIVE_FIELD);

  /** The fixture's {@code read}, and the fast path that it tries first. */
  private record ReadSite(Class<?> companion, MethodHandle read, Method attempt) {
    void heat(List<Object> bases, int rounds) throws Throwable {
      List<Field[]> fields = bases.stream().map(ReadSite::fieldsOf).toList();
      for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < bases.size(); i++) {
          for (Field field : fields.get(i)) {
            Object unused = (Object) read.invokeExact(field, bases.get(i));
          }
        }
      }
    }

    /** Asks with new copies of the fields. */
    int served(Object base) throws ReflectiveOperationException {
      int served = 0;
      for (Field field : fieldsOf(base)) {
        Object answer = attempt.invoke(null, field, base);
        if (!companion.equals(answer)) {
          assertThat(answer).isEqualTo(field.get(base));
          served++;
        }
      }
      return served;
    }

    static Field[] fieldsOf(Object base) {
      Field[] fields = base.getClass().getDeclaredFields();
      Field.setAccessible(fields, true);
      return fields;
    }
  }

  private ReadSite siteIn(ClassLoader loader) throws ReflectiveOperationException {
    String name =
        rewritten.classes().keySet().stream()
            .filter(it -> it.contains(Companion.MARKER))
            .findFirst()
            .orElseThrow();
    Class<?> companion = loader.loadClass(name.replace('/', '.'));
    Method attempt = companion.getDeclaredMethod("try$get", Field.class, Object.class);
    attempt.setAccessible(true);
    Method read =
        loader.loadClass(Reflective.class.getName()).getMethod("read", Field.class, Object.class);
    return new ReadSite(companion, MethodHandles.lookup().unreflect(read), attempt);
  }

  /** The fixture, and classes {@code Bean0} and up whose fields hold their own numbers. */
  private ClassLoader loaderWith(int beans, int fields) {
    Map<String, byte[]> classes = new HashMap<>(rewritten.classes());
    for (int bean = 0; bean < beans; bean++) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "Bean" + bean, null, "java/lang/Object", null);
      MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
      for (int field = 0; field < fields; field++) {
        writer.visitField(Opcodes.ACC_PRIVATE, "f" + field, "I", null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitLdcInsn(1000 * bean + field);
        code.visitFieldInsn(Opcodes.PUTFIELD, "Bean" + bean, "f" + field, "I");
      }
      code.visitInsn(Opcodes.RETURN);
      code.visitMaxs(0, 0);
      classes.put("Bean" + bean, writer.toByteArray());
    }
    return new BytesLoader(classes);
  }

  private static List<Object> beansOf(ClassLoader loader, int count)
      throws ReflectiveOperationException {
    List<Object> beans = new ArrayList<>();
    for (int bean = 0; bean < count; bean++) {
      beans.add(loader.loadClass("Bean" + bean).getConstructor().newInstance());
    }
    return beans;
  }

  @Test
  void behaviourIsUnchangedAndASecondRewriteAddsNothing() throws Exception {
    Listing.assertSettled(
        rewritten.assertSameBehaviourAndMarkedSites(REFLECTIVE_FIELD), REFLECTIVE_FIELD);
  }

  /** The verifier of class files without frames does not look at code that is never reached. */
  @ParameterizedTest
  @CsvSource({
    "get, (Ljava/lang/Object;)Ljava/lang/Object;",
    "set, (Ljava/lang/Object;Ljava/lang/Object;)V"
  })
  void anOldMethodMayEndInACallThatIsNeverReached(String name, String descriptor) throws Exception {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC, "Old", null, "java/lang/Object", null);
    MethodVisitor code =
        writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "one", "()I", null, null);
    code.visitInsn(Opcodes.ICONST_1);
    code.visitInsn(Opcodes.IRETURN);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/reflect/Field", name, descriptor, false);
    code.visitMaxs(1, 0);

    Result result =
        new Transformer(new Options(Set.of(REFLECTIVE_FIELD), ClassFilter.ALL), Target.WITH_RUNTIME)
            .transform("Old", writer.toByteArray(), "");

    assertThat(result.sites()).map(site -> site.outcome().label()).containsExactly("linked");
    assertThat(new BytesLoader(result.classes()).loadClass("Old").getMethod("one").invoke(null))
        .isEqualTo(1);
  }

  /** The javac that built Jackson's {@code FieldProperty} wrote two constants for {@code Field}. */
  @Test
  void aCallMayNameFieldByTheSecondOfTwoConstants() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "Twice", null, "java/lang/Object", null);
    int first = writer.newClass("Spare");
    int name = writer.newUTF8("java/lang/reflect/Field");
    String get = "(Ljava/lang/Object;)Ljava/lang/Object;";
    MethodVisitor code =
        writer.visitMethod(
            Opcodes.ACC_STATIC,
            "read",
            "(Ljava/lang/reflect/Field;)Ljava/lang/Object;",
            null,
            null);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitLdcInsn("base");
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/reflect/Field", "get", get, false);
    code.visitInsn(Opcodes.ARETURN);
    code.visitMaxs(0, 0);
    byte[] bytes = writer.toByteArray();
    ByteBuffer.wrap(bytes).putShort(new ClassReader(bytes).getItem(first), (short) name);

    Result result =
        new Transformer(new Options(Set.of(REFLECTIVE_FIELD), ClassFilter.ALL), Target.WITH_RUNTIME)
            .transform("Twice", bytes, "");

    assertThat(result.sites()).map(site -> site.outcome().label()).containsExactly("linked");
  }

  @Test
  void selfContainedOutputKeepsEverySite() {
    assertThat(Rewritten.of(Reflective.class, Target.SELF_CONTAINED, REFLECTIVE_FIELD).sites())
        .map(site -> site.outcome().label())
        .containsOnly("kept");
  }

  @Test
  void onlyHotFieldsGetCodeAndOnlyWhileTheyAreAccessible() throws Throwable {
    ClassLoader loader = loaderWith(2, 3);
    List<Object> beans = beansOf(loader, 2);
    ReadSite site = siteIn(loader);
    site.heat(beans, 100);
    site.heat(beans.subList(0, 1), 50_000);

    assertThat(site.served(beans.get(0))).isEqualTo(3);
    assertThat(site.served(beans.get(1))).isZero();
    Field closed = beans.get(0).getClass().getDeclaredField("f0");
    assertThat(site.attempt().invoke(null, closed, beans.get(0))).isEqualTo(site.companion());
  }

  @Test
  @Tag("long")
  void aSiteServesManyClassesAndFieldsUpToItsBound() throws Throwable {
    ClassLoader loader = loaderWith(30, 20);
    List<Object> beans = beansOf(loader, 30);
    ReadSite site = siteIn(loader);
    site.heat(beans, 25_000);

    int served = 0;
    for (Object bean : beans) {
      served += site.served(bean);
    }
    assertThat(served).isEqualTo(512);
  }

  @Test
  void noLoaderIsKeptAlive() throws Throwable {
    ReadSite longLived = siteIn(loaderWith(0, 0));
    WeakReference<ClassLoader> dropped = heatInNewLoader(longLived);
    for (int tries = 0; tries < 20 && !dropped.refersTo(null); tries++) {
      System.gc();
      Thread.sleep(50);
    }
    assertThat(dropped.get()).isNull();
    assertThat(longLived.served(new Object())).isZero();
  }

  private WeakReference<ClassLoader> heatInNewLoader(ReadSite longLived) throws Throwable {
    ClassLoader loader = loaderWith(1, 1);
    List<Object> beans = beansOf(loader, 1);
    ReadSite own = siteIn(loader);
    own.heat(beans, 50_000);
    longLived.heat(beans, 50_000);
    assertThat(own.served(beans.get(0))).isOne();
    return new WeakReference<>(loader);
  }
}
