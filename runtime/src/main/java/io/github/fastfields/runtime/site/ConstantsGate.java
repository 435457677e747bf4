package io.github.fastfields.runtime.site;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/** The two ways in which a companion learns that its constants are ready. The JIT folds both. */
public final class ConstantsGate {
  private static final MethodType NOTHING = MethodType.methodType(void.class);

  private ConstantsGate() {}

  /**
   * For a companion that must not link anything at first use. It compares targets, and calls none.
   */
  public static Object[] newSwitch() {
    try {
      Lookup lookup = MethodHandles.lookup();
      MethodHandle off = lookup.findStatic(ConstantsGate.class, "off", NOTHING);
      return new Object[] {
        new MutableCallSite(off), lookup.findStatic(ConstantsGate.class, "on", NOTHING)
      };
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields' runtime is incomplete; copy its jar again", e);
    }
  }

  static void off() {}

  static void on() {}

  /** An error leaves the call site unlinked, so the next access tries again. */
  public static CallSite prepare(Lookup companion, String method) {
    try {
      companion.findStatic(companion.lookupClass(), method, NOTHING).invokeExact();
      return new ConstantCallSite(MethodHandles.constant(boolean.class, true));
    } catch (VirtualMachineError full) {
      throw full;
    } catch (Throwable unusable) {
      return new ConstantCallSite(MethodHandles.constant(boolean.class, false));
    }
  }
}
