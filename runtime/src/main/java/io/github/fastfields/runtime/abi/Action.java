package io.github.fastfields.runtime.abi;

/** What an Unsafe method does, apart from the type that it does it on. */
public enum Action {
  GET("get", 0),
  PUT("set", 1),
  GET_VOLATILE("getVolatile", 0),
  PUT_VOLATILE("setVolatile", 1),
  PUT_ORDERED("setRelease", 1),
  COMPARE_AND_SWAP("compareAndSet", 2),
  GET_AND_ADD("getAndAdd", 1),
  GET_AND_SET("getAndSet", 1),

  OBJECT_FIELD_OFFSET,
  STATIC_FIELD_OFFSET,
  STATIC_FIELD_BASE,
  ARRAY_BASE_OFFSET,
  GET_ADDRESS,
  PUT_ADDRESS,
  ALLOCATE,
  REALLOCATE,
  FREE,
  FILL,
  COPY,
  CLEAN;

  private final String handleMethod;
  private final int operands;

  Action() {
    this("", 0);
  }

  Action(String handleMethod, int operands) {
    this.handleMethod = handleMethod;
    this.operands = operands;
  }

  /** Whether this reads or writes one value at a base and an offset. */
  public boolean isAccess() {
    return !handleMethod.isEmpty();
  }

  /** The VarHandle method with the same memory ordering as this access. */
  public String handleMethod() {
    return handleMethod;
  }

  /** How many values an access takes after its base and offset. */
  public int operands() {
    return operands;
  }

  public boolean writes() {
    return operands > 0;
  }

  public boolean isPlain() {
    return this == GET || this == PUT;
  }

  public boolean isStore() {
    return this == PUT || this == PUT_VOLATILE || this == PUT_ORDERED;
  }

  /** Whether this reads and writes in one indivisible step. */
  public boolean isAtomicUpdate() {
    return writes() && !isStore();
  }
}
