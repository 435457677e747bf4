package io.github.fastfields.runtime.abi;

/**
 * The field that a direct site expects. The runtime checks all of it against the loaded class.
 *
 * @param owner the internal name of the field's class
 * @param named whether the companion's own instructions name the field, and so must have access
 */
public record FieldMessage(
    String owner, String name, String descriptor, int modifiers, boolean named) {
  public static FieldMessage read(String message) {
    String[] parts = Requests.partsOf(message);
    return new FieldMessage(
        parts[0], parts[1], parts[2], Integer.parseInt(parts[3]), Boolean.parseBoolean(parts[4]));
  }

  public String write() {
    return owner + "." + name + "." + descriptor + "." + modifiers + "." + named;
  }
}
