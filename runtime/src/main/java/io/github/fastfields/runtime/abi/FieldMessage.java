package io.github.fastfields.runtime.abi;

import java.lang.reflect.Modifier;

/**
 * The field that a direct site expects. The runtime checks all of it against the loaded classes.
 *
 * @param owner the internal name of the field's class
 * @param base the class that the site declares its base as, which must be that one or extend it
 * @param type what the site accesses it as
 * @param declaration the descriptor and modifiers that a field instruction relies on, as {@link
 *     #declarationOf} joins them; empty if the site uses the VarHandle
 * @param named whether the companion's own instructions name the field, and so must have access
 */
public record FieldMessage(
    String owner,
    String name,
    String base,
    ValueType type,
    boolean writes,
    String declaration,
    boolean named) {
  public static String declarationOf(String descriptor, int modifiers) {
    return (modifiers & Modifier.fieldModifiers()) + descriptor;
  }

  public static FieldMessage read(String message) {
    String[] parts = Requests.partsOf(message);
    return new FieldMessage(
        parts[0],
        parts[1],
        parts[2],
        ValueType.valueOf(parts[3]),
        Boolean.parseBoolean(parts[4]),
        parts[5],
        Boolean.parseBoolean(parts[6]));
  }

  public String write() {
    return String.join(
        ".",
        owner,
        name,
        base,
        type.name(),
        String.valueOf(writes),
        declaration,
        String.valueOf(named));
  }
}
