package io.github.fastfields.runtime.place;

import java.lang.invoke.VarHandle;

/**
 * Tells whether using a static field's VarHandle would initialise its class, as Unsafe never does.
 */
public final class Initialisation {
  private Initialisation() {}

  /** No API says this, but since JDK 22 a handle for such a field has a class of its own. */
  public static boolean isPending(VarHandle handle) {
    return handle.getClass().getName().endsWith(".LazyInitializingVarHandle");
  }

  public static boolean isRunningInThisThread(Class<?> type) {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames.anyMatch(
                    frame ->
                        frame.getDeclaringClass() == type
                            && frame.getMethodName().equals("<clinit>")));
  }
}
