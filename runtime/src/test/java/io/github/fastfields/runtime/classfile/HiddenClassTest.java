package io.github.fastfields.runtime.classfile;

import static io.github.fastfields.runtime.classfile.Opcodes.ALOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.ARETURN;
import static io.github.fastfields.runtime.classfile.Opcodes.I2L;
import static io.github.fastfields.runtime.classfile.Opcodes.IALOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.IFEQ;
import static io.github.fastfields.runtime.classfile.Opcodes.ILOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.ISTORE;
import static io.github.fastfields.runtime.classfile.Opcodes.LADD;
import static io.github.fastfields.runtime.classfile.Opcodes.LRETURN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.github.fastfields.runtime.classfile.MethodCode.Label;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM's verifier judges each class, and then it runs. */
class HiddenClassTest {
  private static final int NOP = 0;

  private final HiddenClass generated =
      new HiddenClass(
          getClass().getPackageName().replace('.', '/') + "/Sample", "java/lang/Object");
  private String descriptor;

  private MethodCode method(String type) {
    descriptor = type;
    return generated.method(Modifier.STATIC, "run", type);
  }

  private MethodHandle define() throws ReflectiveOperationException {
    Lookup defined = generated.define(MethodHandles.lookup());
    assertThat(defined.lookupClass().isHidden()).isTrue();
    return defined.findStatic(
        defined.lookupClass(), "run", MethodType.fromMethodDescriptorString(descriptor, null));
  }

  @ParameterizedTest
  @ValueSource(ints = {Short.MIN_VALUE, -1, 0, 5, 6, 255, Short.MAX_VALUE})
  void pushesAnIntThroughALocal(int value) throws Throwable {
    method("()J")
        .pushInt(value)
        .local(ISTORE, MethodCode.SCRATCH)
        .local(ILOAD, MethodCode.SCRATCH)
        .op(I2L)
        .op(LRETURN);

    assertThat((long) define().invoke()).isEqualTo(value);
  }

  @Test
  void addsMoreLongsThanOneByteCanIndex() throws Throwable {
    MethodCode code = method("()J").pushLong(0);
    long sum = 0;
    for (long i = 0; i < 300; i++) {
      code.pushLong(i * 0x9E3779B97F4A7C15L).op(LADD);
      sum += i * 0x9E3779B97F4A7C15L;
    }
    code.op(LRETURN);

    assertThat((long) define().invoke()).isEqualTo(sum);
  }

  @Test
  void keepsConstantsApartByIdentity() throws Throwable {
    String one = "equal";
    String other = String.valueOf(one.toCharArray());
    Label second = new Label();
    MethodCode code = method("(Z)Ljava/lang/String;").local(ILOAD, 0).jump(IFEQ, second);
    generated.push(code, one, "java/lang/String").op(ARETURN).mark(second);
    generated.push(code, other, "java/lang/String").op(ARETURN);

    MethodHandle run = define();

    assertThat((String) run.invoke(true)).isSameAs(one);
    assertThat((String) run.invoke(false)).isSameAs(other);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void switchesAtEveryAlignment(int padding) throws Throwable {
    SortedMap<Integer, Label> cases = new TreeMap<>();
    for (int key = -70_000; key <= 70_000; key += 1000) {
      cases.put(key, new Label());
    }
    Label otherwise = new Label();
    MethodCode code = method("(I)J");
    for (int i = 0; i < padding; i++) {
      code.op(NOP);
    }
    code.local(ILOAD, 0).jumpByValue(cases, otherwise);
    cases.forEach((key, label) -> code.mark(label).pushLong(3L * key).op(LRETURN));
    // Two labels at one place share a frame.
    code.mark(new Label()).mark(otherwise).pushLong(-1).op(LRETURN);

    MethodHandle run = define();

    for (int key : cases.keySet()) {
      assertThat((long) run.invoke(key)).isEqualTo(3L * key);
      assertThat((long) run.invoke(key + 1)).isEqualTo(-1);
    }
  }

  @Test
  void catchesOnlyTheNamedException() throws Throwable {
    Label failed = new Label();
    MethodCode code = method("([II)J");
    int start = code.position();
    code.local(ALOAD, 0).local(ILOAD, 1).op(IALOAD).op(I2L).op(LRETURN);
    code.catchAndJump(start, "java/lang/IndexOutOfBoundsException", failed);
    code.mark(failed).pushLong(-1).op(LRETURN);

    MethodHandle run = define();

    assertThat((long) run.invoke(new int[] {7}, 0)).isEqualTo(7);
    assertThat((long) run.invoke(new int[] {7}, 1)).isEqualTo(-1);
    assertThatNullPointerException().isThrownBy(() -> run.invoke((int[]) null, 0));
  }
}
