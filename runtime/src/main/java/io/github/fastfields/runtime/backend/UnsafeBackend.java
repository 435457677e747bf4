package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.abi.ValueType;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * The back end without internal API. It takes from {@code sun.misc.Unsafe} whatever that still has
 * and answers, since code that was not rewritten does too, and makes up the rest.
 */
public final class UnsafeBackend implements Backend {
  private static final int USUAL_ARRAY_HEADER = 16;

  UnsafeBackend() {}

  /**
   * Whether the JDK performs an operation of {@code sun.misc.Unsafe}. Only a call can tell, and the
   * JDK may warn of it, so ask only when about to make one. The methods on addresses are to be
   * removed after the others.
   */
  static boolean jdkPerforms(Operation operation) {
    try {
      Unsafe.class.getMethod(
          operation.name(),
          MethodType.fromMethodDescriptorString(operation.descriptor(), null).parameterArray());
      if (operation.action().isAccess() && !operation.isNativeOnly()) {
        // A computed offset must never reach the JVM.
        return RealUnsafe.answers();
      }
      PublicMethods.invoke(
          Unsafe.class.getMethod("freeMemory", long.class), RealUnsafe.INSTANCE, 0L);
      return true;
    } catch (NoSuchMethodException | UnsupportedOperationException refused) {
      return false;
    }
  }

  @Override
  public long offsetOf(Field field) {
    if (RealUnsafe.answers()) {
      return RealUnsafe.offsetOf(field);
    }
    if (ModuleLayer.boot().findModule("jdk.internal.vm.ci").isPresent()) {
      throw new UnsupportedOperationException(
          "This JDK refuses to tell field offsets, and JVMCI is enabled, whose compilers turn offsets into raw"
              + " accesses: made-up ones would crash the JVM. Rewrite with --use-internal-api and pass"
              + " @fastfields.args, or @fastfields-modules.args on the module path; or run with the fastfields agent.");
    }
    return ComputedLayout.offsetOf(field);
  }

  @Override
  public int arrayBaseOffset(ValueType element) {
    return constant(UnrefusedMember.baseOffsetOf(element), USUAL_ARRAY_HEADER);
  }

  @Override
  public int referenceSize() {
    return constant(UnrefusedMember.indexScaleOf(ValueType.REFERENCE), Integer.BYTES);
  }

  @Override
  public int addressSize() {
    return constant("ADDRESS_SIZE", "32".equals(System.getProperty("sun.arch.data.model")) ? 4 : 8);
  }

  private static int constant(String name, int onceRemoved) {
    try {
      return Unsafe.class.getField(name).getInt(null);
    } catch (ReflectiveOperationException removed) {
      return onceRemoved;
    }
  }

  @Override
  public @Nullable OriginalCall internalCall(Operation operation) {
    return null;
  }

  @Override
  public Object callUnrefused(String name, Object... arguments) throws NoSuchMethodException {
    return PublicMethods.invoke(
        PublicMethods.find(Unsafe.class, name, arguments), RealUnsafe.INSTANCE, arguments);
  }

  /** No supported API tells, and a trial would print the JDK's warning. */
  @Override
  public boolean mayWriteFinal(Module writer, Field field) {
    return !JvmFlags.restrictsFinalFields() || JvmFlags.enableFinalMutation(writer);
  }

  @Override
  public boolean isFlat(Field field) {
    return ValueClasses.mayBeFlat(field);
  }
}
