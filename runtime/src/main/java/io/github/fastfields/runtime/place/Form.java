package io.github.fastfields.runtime.place;

/** The shapes of code that make an access, each with the kind of handle that it takes. */
public enum Form {
  /** A field's VarHandle. */
  FIELD,
  /** A field's getter or setter, with fences where the access is ordered. */
  REFLECTIVE,
  /** An array element's VarHandle. */
  ELEMENT,
  /** An array instruction, with fences where the access is ordered. It suits flat arrays too. */
  INSTRUCTION,
  /** A wider view of a {@code byte[]}. */
  BYTE_VIEW,
  /** A layout's VarHandle, on a segment over the array. */
  HEAP_SEGMENT,
  /** A layout's VarHandle, on the segment over all memory. */
  NATIVE_SEGMENT,
  /** Several accesses, in Java: too rare to generate. */
  COMPOSED,
  /**
   * A call on one of the JDK's Unsafe classes: a last resort, or an access that we have checked.
   */
  UNSAFE
}
