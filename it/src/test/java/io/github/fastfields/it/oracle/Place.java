package io.github.fastfields.it.oracle;

/**
 * The ways in which source code can name one place to Unsafe. What the JIT compilers may assume of
 * an access depends on whether they know the base's type and the offset.
 */
enum Place {
  /** A private field of the class that makes the call, which a field instruction could reach. */
  OWN_FIELD("$Self", "new $Self()", "OWN", true),
  TYPED_FIELD("Cell", "new Cell()", "FIELD", true),
  TYPED_FIELD_AT_VARIABLE_OFFSET("Cell", "new Cell()", "FIELD", false),
  UNTYPED_FIELD("Object", "new Cell()", "FIELD", true),
  UNTYPED_FIELD_AT_VARIABLE_OFFSET("Object", "new Cell()", "FIELD", false),
  UNTYPED_STATIC(
      "Object", "Main.U.staticFieldBase(Main.field(Cell.class, \"s$T\"))", "STATIC", true),
  TYPED_ARRAY("$t[]", "new $t[1]", "ELEMENT", true),
  TYPED_ARRAY_AT_VARIABLE_OFFSET("$t[]", "new $t[1]", "ELEMENT", false),
  UNTYPED_ARRAY("Object", "new $t[1]", "ELEMENT", true),
  NATIVE_MEMORY("Object", "null", "ADDRESS", false);

  /** The classes that {@link #fill} refers to. */
  static final String SHARED =
      """
      final class Cell {
        int fInt;
        boolean fBoolean;
        Cell fObject;
        static int sInt;
        static boolean sBoolean;
        static Cell sObject;
      }
      """;

  /** The type of a value: its name in Unsafe's methods, and in the declaration of a field. */
  enum Value {
    INT("Int", "int"),
    BOOLEAN("Boolean", "boolean"),
    REFERENCE("Object", "Cell");

    final String inMethods;
    final String declared;

    Value(String inMethods, String declared) {
      this.inMethods = inMethods;
      this.declared = declared;
    }
  }

  private final String baseType;
  private final String base;
  private final String kind;
  private final boolean offsetIsConstant;

  Place(String baseType, String base, String kind, boolean offsetIsConstant) {
    this.baseType = baseType;
    this.base = base;
    this.kind = kind;
    this.offsetIsConstant = offsetIsConstant;
  }

  boolean holds(Value value) {
    return this != NATIVE_MEMORY || value != Value.REFERENCE;
  }

  /** Whether C2 treats a call of Unsafe here as an ordinary access to the field or element. */
  boolean isKnownToC2() {
    return this == OWN_FIELD || this == TYPED_FIELD || this == TYPED_ARRAY;
  }

  /**
   * Completes the members of a case. It gets the constant {@code OFFSET}. {@code $B} is the type of
   * the base, {@code $new} makes one, and {@code $at} is the arguments that name the place from the
   * variables {@code base} and {@code offset}. {@code $T} is the type in Unsafe's method names.
   */
  String fill(String members, Value value) {
    String offset =
        switch (kind) {
          case "OWN" -> "Main.U.objectFieldOffset(Main.field($Self.class, \"own\"))";
          case "FIELD" -> "Main.U.objectFieldOffset(Main.field(Cell.class, \"f$T\"))";
          case "STATIC" -> "Main.U.staticFieldOffset(Main.field(Cell.class, \"s$T\"))";
          case "ELEMENT" -> "Main.U.arrayBaseOffset($t[].class)";
          default -> "Main.U.allocateMemory(8)";
        };
    return ("private $t own;\nstatic final long OFFSET = " + offset + ";\n" + members)
        .replace("$B", baseType)
        .replace("$new", base)
        .replace("$at", offsetIsConstant ? "base, OFFSET" : "base, offset")
        .replace("$T", value.inMethods)
        .replace("$t", value.declared);
  }
}
