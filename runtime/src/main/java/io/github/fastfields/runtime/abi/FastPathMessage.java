package io.github.fastfields.runtime.abi;

import org.jspecify.annotations.Nullable;

/**
 * Describes a linked site whose companion first tries to access an array itself.
 *
 * @param holder the internal name of the class with that path's constants, which must be
 *     initialised before the path is taken; null if the companion holds them, as it first did
 */
public record FastPathMessage(
    SiteMessage site, String operation, ValueType element, @Nullable String holder) {
  /**
   * The holder's last constant, a boolean. It is still false if its initialiser led to the site.
   */
  public static final String IS_COMPLETE = "IS_COMPLETE";

  public static FastPathMessage read(String message) {
    String[] parts = Requests.partsOf(message);
    String holder = parts.length > 7 ? parts[7] : null;
    return new FastPathMessage(
        SiteMessage.read(message), parts[5], ValueType.valueOf(parts[6]), holder);
  }

  public String write() {
    return site.write()
        + "."
        + operation
        + "."
        + element.name()
        + (holder == null ? "" : "." + holder);
  }
}
