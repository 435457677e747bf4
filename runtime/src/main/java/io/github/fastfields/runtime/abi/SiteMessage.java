package io.github.fastfields.runtime.abi;

/**
 * Describes a linked site to the runtime.
 *
 * @param descriptor that of the Unsafe method
 * @param owner the internal name of the site's class
 * @param line the source line, or 0
 * @param index its position among the class's sites
 */
public record SiteMessage(String descriptor, String owner, String method, int line, int index) {
  /** The index of the site that the agent puts in a method of Unsafe, for all of its callers. */
  public static final int SHARED = -1;

  public static SiteMessage read(String message) {
    String[] parts = Requests.partsOf(message);
    return new SiteMessage(
        parts[0], parts[1], parts[2], Integer.parseInt(parts[3]), Integer.parseInt(parts[4]));
  }

  public String write() {
    return descriptor + "." + owner + "." + method + "." + line + "." + index;
  }
}
