package io.github.fastfields.runtime.abi;

/** One type of access to one type of array, such as an {@code int} in a {@code byte[]}. */
public record ArrayMessage(ValueType element, ValueType accessed) {
  public static ArrayMessage read(String message) {
    String[] parts = Requests.partsOf(message);
    return new ArrayMessage(ValueType.valueOf(parts[0]), ValueType.valueOf(parts[1]));
  }

  public String write() {
    return element.name() + "." + accessed.name();
  }
}
