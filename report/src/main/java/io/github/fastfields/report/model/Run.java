package io.github.fastfields.report.model;

import java.util.List;

/**
 * What only a running program can tell.
 *
 * @param jdk the version of the JDK that ran it
 * @param unsafeMemoryAccess the JDK's own mode: allow, warn, debug or deny
 * @param safetyNet whether the safety net was in place
 * @param nativeAccessEnabled whether FFM could be used without a warning
 * @param unwatched the Unsafe methods that were called through the net so often that the agent
 *     stopped noting their callers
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
    List<String> unwatched) {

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
   * The uses of the original call at one site, for one cause and subject.
   *
   * @param subject the field, array type or memory that was accessed
   * @param cause a stable name for tools
   * @param refused whether the JDK refused the call, so that it threw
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
      boolean refused) {}

  /**
   * A caller that reached Unsafe through the safety net, or that deny refused for want of one.
   *
   * @param count the calls seen while the method was watched
   */
  public record NetCall(
      String origin, String className, String method, int line, String operation, long count) {}
}
