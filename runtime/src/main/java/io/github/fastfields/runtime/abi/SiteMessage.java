package io.github.fastfields.runtime.abi;

/**
 * Describes a linked site to the runtime.
 *
 * @param descriptor that of the Unsafe method
 * @param owner the internal name of the site's class
 * @param line the source line, or 0
 * @param index its position among the class's sites
 * @param hasTypedBase whether its base is declared as an array, or is always null. C2 moves other
 *     accesses past such a call of Unsafe, and past no other.
 */
public record SiteMessage(
    String descriptor, String owner, String method, int line, int index, boolean hasTypedBase) {
  /** The index of the site that the agent puts in a method of Unsafe, for all of its callers. */
  public static final int SHARED = -1;

  public SiteMessage(String descriptor, String owner, String method, int line, int index) {
    this(descriptor, owner, method, line, index, false);
  }

  /** Jars that release 0.2 or earlier rewrote give five parts. */
  public static SiteMessage read(String message) {
    String[] parts = Requests.partsOf(message);
    return new SiteMessage(
        parts[0],
        parts[1],
        parts[2],
        Integer.parseInt(parts[3]),
        Integer.parseInt(parts[4]),
        parts.length > 5 && Boolean.parseBoolean(parts[5]));
  }

  public String write() {
    return descriptor + "." + owner + "." + method + "." + line + "." + index + "." + hasTypedBase;
  }
}
