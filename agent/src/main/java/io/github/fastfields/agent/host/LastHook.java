package io.github.fastfields.agent.host;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Runs a task as the last thing that the JVM does: after the program's shutdown hooks, which run
 * side by side with any hook of ours, and before {@code Runtime.halt}, which runs none. There is no
 * API for either, so this takes a free slot among the JDK's own hooks in {@code
 * java.lang.Shutdown}.
 */
public final class LastHook implements ClassFileTransformer {
  private static final String SHUTDOWN = "java/lang/Shutdown";

  /** The JDK uses slots 0 to 2, and programs that take one choose the last, which is 9. */
  private static final int FIRST_FREE_SLOT = 3;

  private static final int LAST_SLOT_TRIED = 6;

  private final int slot;

  private LastHook(int slot) {
    this.slot = slot;
  }

  /**
   * Needs {@code java.lang} to be open to the agent. The task may run twice, and must not throw.
   *
   * @return false if this JDK has no such slot
   */
  public static boolean add(Instrumentation instrumentation, Runnable task) {
    try {
      Class<?> shutdown = Class.forName("java.lang.Shutdown");
      Field field = shutdown.getDeclaredField("hooks");
      field.setAccessible(true);
      Runnable[] hooks = (Runnable[]) field.get(null);
      for (int slot = LAST_SLOT_TRIED; slot >= FIRST_FREE_SLOT; slot--) {
        if (hooks[slot] == null) {
          hooks[slot] = task;
          new LastHook(slot).patchHalt(instrumentation, shutdown);
          return true;
        }
      }
      return false;
    } catch (ReflectiveOperationException | RuntimeException otherJdk) {
      return false;
    }
  }

  private void patchHalt(Instrumentation instrumentation, Class<?> shutdown) {
    try {
      instrumentation.addTransformer(this, true);
      instrumentation.retransformClasses(shutdown);
    } catch (UnmodifiableClassException | UnsupportedOperationException cannotRetransform) {
      // The task still runs at every end but halt.
    }
  }

  /** Begins {@code Shutdown.halt} with {@code hooks[slot].run()}. */
  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (loader != null || !SHUTDOWN.equals(name)) {
      return null;
    }
    ClassReader reader = new AnyVersionReader(bytes);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String method,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            MethodVisitor code =
                super.visitMethod(access, method, descriptor, signature, exceptions);
            return method.equals("halt") ? new RunsSlotFirst(code) : code;
          }
        },
        0);
    return writer.toByteArray();
  }

  private final class RunsSlotFirst extends MethodVisitor {
    RunsSlotFirst(MethodVisitor code) {
      super(Opcodes.ASM9, code);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitFieldInsn(Opcodes.GETSTATIC, SHUTDOWN, "hooks", "[Ljava/lang/Runnable;");
      visitIntInsn(Opcodes.BIPUSH, slot);
      visitInsn(Opcodes.AALOAD);
      visitMethodInsn(Opcodes.INVOKEINTERFACE, "java/lang/Runnable", "run", "()V", true);
    }
  }
}
