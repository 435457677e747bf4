package io.github.fastfields.agent.transform;

import org.jspecify.annotations.Nullable;

/** Keeps a rewritten class whole when a debugger or a tool redefines or retransforms it. */
final class Redefinitions {
  private final PerLoader<Changed> classes = new PerLoader<>();

  /** A class as the agent first changed it. The JVM keeps that input for retransformations. */
  private static final class Changed {
    final long inputChecksum;
    final byte[] rewritten;

    /** The version that a hot swap has put in its place since. */
    volatile byte @Nullable [] swapped;

    Changed(byte[] input, byte[] rewritten) {
      this.inputChecksum = Companions.checksumOf(input);
      this.rewritten = rewritten;
    }
  }

  void remember(@Nullable ClassLoader loader, String name, byte[] input, byte[] rewritten) {
    classes.put(loader, name, new Changed(input, rewritten));
  }

  /** What a loaded class must become if this is its first input again, or else null. */
  byte @Nullable [] repeat(@Nullable ClassLoader loader, String name, byte[] input) {
    Changed changed = classes.get(loader, name);
    if (changed == null || changed.inputChecksum != Companions.checksumOf(input)) {
      return null;
    }
    // Before JDK 20, a retransformation starts from that input even after a hot swap (JDK-8228604).
    byte[] swapped = isRetransforming() ? changed.swapped : null;
    changed.swapped = swapped;
    return swapped == null ? changed.rewritten : swapped;
  }

  /**
   * Completes the new version of a loaded class with the members that rules once added. The JVM
   * refuses it without them, and running methods may still use them.
   *
   * @param rewritten null if no rule changed this version
   * @return null if the input can stay as it is
   */
  byte @Nullable [] complete(
      @Nullable ClassLoader loader, String name, byte[] input, byte @Nullable [] rewritten) {
    Changed changed = classes.get(loader, name);
    if (changed == null) {
      if (rewritten != null) {
        remember(loader, name, input, rewritten);
      }
      return rewritten;
    }
    CompletedClass whole =
        new CompletedClass(changed.rewritten, rewritten == null ? input : rewritten);
    // The JVM rejects a version with other members, and the one before it then stays.
    if (!isRetransforming() && whole.hasSameMembers) {
      changed.swapped = whole.bytes;
    }
    return whole.bytes;
  }

  /** A transformer is not told which of the two is under way, but the stack shows it. */
  private static boolean isRetransforming() {
    for (StackTraceElement frame : Thread.currentThread().getStackTrace()) {
      if (frame.getClassName().startsWith("sun.instrument.")
          && frame.getMethodName().equals("retransformClasses")) {
        return true;
      }
    }
    return false;
  }
}
