package io.github.fastfields.runtime.host;

import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.SiteMessage;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** Finds callers on the stack. That takes microseconds, so it is for first and rare calls. */
public final class Callers {
  private static final String RUNTIME = Callers.class.getPackageName().replace(".host", ".");

  private Callers() {}

  /** The frames below the runtime's own, innermost first, without the JDK's and generated ones. */
  private static Stream<StackFrame> ofApplication(Stream<StackFrame> frames) {
    return frames.filter(
        frame ->
            !JdkModules.contain(frame.getDeclaringClass().getModule())
                && !frame.getClassName().startsWith(RUNTIME)
                && !frame.getClassName().contains(Requests.COMPANION_MARKER)
                && !frame.getMethodName().startsWith(Requests.MEMBER_PREFIX));
  }

  /** The first caller outside the JDK of the Unsafe method that is running, or null. */
  public static @Nullable StackFrame ofUnsafe() {
    return walker()
        .walk(frames -> ofApplication(frames.dropWhile(Callers::isNotUnsafe)).findFirst())
        .orElse(null);
  }

  /** Whether a copy of the runtime is asking that method for offsets, or whether it answers. */
  public static boolean isRuntimeCallingUnsafe() {
    return walker()
        .walk(
            frames ->
                frames
                    .dropWhile(Callers::isNotUnsafe)
                    .filter(frame -> !JdkModules.contain(frame.getDeclaringClass().getModule()))
                    .findFirst())
        .filter(
            frame ->
                frame.getClassName().endsWith(".RealUnsafe")
                    || frame.getClassName().endsWith(".backend.PublicMethods"))
        .isPresent();
  }

  private static boolean isNotUnsafe(StackFrame frame) {
    return frame.getDeclaringClass() != Unsafe.class;
  }

  /** Who called the method that has the running site, as a stack trace prints it; or null. */
  public static @Nullable String above(SiteName site) {
    return walker()
        .walk(
            frames ->
                ofApplication(frames)
                    .dropWhile(frame -> !classOf(frame).equals(site.className()))
                    .skip(1)
                    .filter(frame -> !frame.getClassName().contains("$$Lambda"))
                    .findFirst())
        .map(
            frame ->
                new StackTraceElement(
                        classOf(frame),
                        frame.getMethodName(),
                        frame.getFileName(),
                        frame.getLineNumber())
                    .toString())
        .orElse(null);
  }

  /** Names a call that has no site of its own. */
  public static SiteName nameOf(StackFrame frame, String operation) {
    int line = Math.max(frame.getLineNumber(), 0);
    return new SiteName(classOf(frame), frame.getMethodName(), line, SiteMessage.SHARED, operation);
  }

  /** A hidden class's name ends in its address, and a lambda's in a number. Both differ by run. */
  private static String classOf(StackFrame frame) {
    String name = frame.getClassName().split("/", -1)[0];
    int lambda = name.indexOf("$$Lambda");
    return lambda < 0 ? name : name.substring(0, lambda);
  }

  private static StackWalker walker() {
    return StackWalker.getInstance(
        Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));
  }
}
