package io.github.fastfields.report.model;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What only a running program can tell, for one JVM or for several whose reports were merged.
 *
 * @param jdk the version of the JDK that ran it
 * @param unsafeMemoryAccess the JDK's own mode: allow, warn, debug or deny
 * @param safetyNet whether the safety net was in place
 * @param nativeAccessEnabled whether FFM could be used without a warning
 * @param unwatched the Unsafe methods that were called through the net so often that the agent
 *     stopped noting their callers
 * @param link whether sites with no known field were linked, without which they are not observed
 * @param permit the entries of {@code permit=} as they were given
 * @param unusedPermit those of them that permitted nothing
 */
public record Run(
    String jdk,
    String unsafeMemoryAccess,
    boolean strict,
    boolean safetyNet,
    boolean nativeAccessEnabled,
    List<Link> links,
    List<LastResort> lastResorts,
    List<NetCall> netCalls,
    List<String> unwatched,
    boolean link,
    List<String> permit,
    List<String> unusedPermit,
    int jvms) {

  /** The index of a last resort that came from reflection, a handle or an unchanged class. */
  public static final int NO_SITE = -1;

  private static final Pattern OLD_JDK = Pattern.compile("(^|, )(1[7-9]|2[0-2])\\b");

  /** One JVM that linked its sites and was given no {@code permit=}. */
  public Run(
      String jdk,
      String unsafeMemoryAccess,
      boolean strict,
      boolean safetyNet,
      boolean nativeAccessEnabled,
      List<Link> links,
      List<LastResort> lastResorts,
      List<NetCall> netCalls,
      List<String> unwatched) {
    this(
        jdk,
        unsafeMemoryAccess,
        strict,
        safetyNet,
        nativeAccessEnabled,
        links,
        lastResorts,
        netCalls,
        unwatched,
        true,
        List.of(),
        List.of(),
        1);
  }

  /** Whether a call by reflection or by a handle would have been noted. */
  public boolean seesIndirectCalls() {
    return link && (safetyNet || isDenied());
  }

  /** Whether one of the JVMs was too old to refuse Unsafe, so that no site was linked there. */
  public boolean hasOldJdk() {
    return OLD_JDK.matcher(jdk).find();
  }

  public boolean isDenied() {
    return unsafeMemoryAccess.equals("deny");
  }

  /**
   * What one site of the {@code unsafe} rule met.
   *
   * @param index the site's index in its class
   * @param met fields as {@code pkg.Type.name}, array types as {@code byte[]}, and {@code native
   *     memory}
   * @param overflowed whether it met more than its generated code has room for
   */
  public record Link(String className, int index, List<String> met, boolean overflowed) {}

  /**
   * The uses of the last resort at one place, for one cause and subject.
   *
   * @param index the site's index in its class, or {@link #NO_SITE}
   * @param subject the field, array type or memory that was accessed
   * @param cause a stable name for tools
   * @param refused whether the call was refused, so that it threw
   * @param permitted whether {@code permit=} allowed it
   * @param origin the jar or folder of the class; needed only where there is no site
   * @param calledFrom a sample of the caller one frame up, as a stack trace prints it
   * @param jvms in how many JVMs this place had this cause, whatever the subject
   */
  public record LastResort(
      String className,
      int index,
      String method,
      int line,
      String operation,
      String subject,
      String cause,
      String text,
      String remedy,
      long count,
      boolean refused,
      boolean permitted,
      @Nullable String origin,
      @Nullable String calledFrom,
      int jvms) {

    /** At a site in one JVM, with no {@code permit=} and no caller sampled. */
    public LastResort(
        String className,
        int index,
        String method,
        int line,
        String operation,
        String subject,
        String cause,
        String text,
        String remedy,
        long count,
        boolean refused) {
      this(
          className, index, method, line, operation, subject, cause, text, remedy, count, refused,
          false, null, null, 1);
    }
  }

  /** What became of a call that has no rewritten site. */
  public enum Handling {
    /** It ran on Unsafe, so whether supported API could serve it is not known. */
    UNSAFE,
    /** The runtime served it. If that took the last resort, the last resort is listed too. */
    SERVED,
    /** The JDK refused it, and the agent could not step in. */
    REFUSED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A caller that reached Unsafe by reflection, by a handle or from an unchanged class.
   *
   * @param count the calls seen while the method was watched
   * @param jvms in how many JVMs it did
   */
  public record NetCall(
      String origin,
      String className,
      String method,
      int line,
      String operation,
      long count,
      Handling handling,
      int jvms) {

    /** A caller in one JVM whose calls ran on Unsafe. */
    public NetCall(
        String origin, String className, String method, int line, String operation, long count) {
      this(origin, className, method, line, operation, count, Handling.UNSAFE, 1);
    }
  }
}
