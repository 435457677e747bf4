package io.github.fastfields.transformers.compilers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.compilers.jvm.internal.Intrinsics;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * {@code o.getClass() == c || c.isInstance(o)} with the comparison as kotlinc and scalac write it,
 * in each operand order and branch sense.
 */
class ClassComparisonsTest {
  private static final int SCALA_TEMPORARY = 2;

  static Stream<Arguments> forms() {
    return IntStream.range(0, 16)
        .mapToObj(
            n ->
                Arguments.of(
                    n % 2 == 0 ? "scalac" : "kotlinc", (n & 2) == 0, (n & 4) == 0, (n & 8) == 0));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void isRewrittenAndAnswersAsBefore(
      String compiler, boolean classFirst, boolean jumpsWhenEqual, boolean literal)
      throws Exception {
    byte[] before = generate(compiler, classFirst, jumpsWhenEqual, literal);
    Result result =
        new Transformer(Options.DEFAULT, Target.SELF_CONTAINED).transform("Check", before, "");
    assertThat(result.sites()).map(Site::outcome).containsExactly(Outcome.DIRECT);
    assertThat(answers(result.classes())).isEqualTo(answers(Map.of("Check", before)));
  }

  private static List<Object> answers(Map<String, byte[]> classes) throws Exception {
    Method test =
        new BytesLoader(classes).loadClass("Check").getMethod("test", Object.class, Class.class);
    List<Object> answers = new ArrayList<>();
    for (Object object : Arrays.asList(new Exception(), new IOException(), "text", null)) {
      for (Class<?> type : Arrays.asList(Exception.class, String.class, null)) {
        try {
          answers.add(test.invoke(null, object, type));
        } catch (InvocationTargetException thrown) {
          answers.add(thrown.getCause().toString());
        }
      }
    }
    return answers;
  }

  private static byte[] generate(
      String compiler, boolean classFirst, boolean jumpsWhenEqual, boolean literal) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(Opcodes.V1_8, ACC_PUBLIC, "Check", null, "java/lang/Object", null);
    MethodVisitor code =
        writer.visitMethod(
            ACC_PUBLIC | ACC_STATIC, "test", "(Ljava/lang/Object;Ljava/lang/Class;)Z", null, null);
    Runnable expected =
        literal
            ? () -> code.visitLdcInsn(Type.getType(Exception.class))
            : () -> code.visitVarInsn(ALOAD, 1);
    Runnable actual =
        () -> {
          code.visitVarInsn(ALOAD, 0);
          code.visitMethodInsn(
              INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
        };
    (classFirst ? List.of(expected, actual) : List.of(actual, expected)).forEach(Runnable::run);

    Label equal = new Label();
    Label different = new Label();
    if (compiler.equals("scalac")) {
      compareAsScala(code, equal, different);
    } else {
      String descriptor = "(Ljava/lang/Object;Ljava/lang/Object;)Z";
      code.visitMethodInsn(
          INVOKESTATIC, Type.getInternalName(Intrinsics.class), "areEqual", descriptor, false);
    }
    code.visitJumpInsn(jumpsWhenEqual ? IFNE : IFEQ, jumpsWhenEqual ? equal : different);

    Runnable fast =
        () -> {
          code.visitLabel(equal);
          code.visitInsn(ICONST_1);
          code.visitInsn(IRETURN);
        };
    Runnable slow =
        () -> {
          code.visitLabel(different);
          expected.run();
          code.visitVarInsn(ALOAD, 0);
          code.visitMethodInsn(
              INVOKEVIRTUAL, "java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z", false);
          code.visitJumpInsn(IFNE, equal);
          code.visitInsn(ICONST_0);
          code.visitInsn(IRETURN);
        };
    (jumpsWhenEqual ? List.of(slow, fast) : List.of(fast, slow)).forEach(Runnable::run);
    code.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  private static void compareAsScala(MethodVisitor code, Label equal, Label different) {
    Label notNull = new Label();
    code.visitVarInsn(ASTORE, SCALA_TEMPORARY);
    code.visitInsn(DUP);
    code.visitJumpInsn(IFNONNULL, notNull);
    code.visitInsn(POP);
    code.visitVarInsn(ALOAD, SCALA_TEMPORARY);
    code.visitJumpInsn(IFNULL, equal);
    code.visitJumpInsn(GOTO, different);
    code.visitLabel(notNull);
    code.visitVarInsn(ALOAD, SCALA_TEMPORARY);
    code.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/Object", "equals", "(Ljava/lang/Object;)Z", false);
  }
}
