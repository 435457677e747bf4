package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.model.Reason;

/** Why self-contained output keeps a site, and what would let it be rewritten. */
final class Refusals {
  private static final String RUNTIME = "rewrite with the fastfields runtime, or use the agent.";

  static final Reason NOT_A_FIELD =
      reason(
          "needs-runtime",
          "Self-contained output serves instance fields only, not arrays, static fields or native"
              + " memory.",
          "Use a VarHandle or a MemorySegment in the source");
  static final Reason METHOD_REFERENCE =
      reason(
          "method-reference",
          "The arguments of a method reference cannot be seen, so its field is not known.",
          "Call the method directly with a static final offset");
  static final Reason NOT_ANALYSED =
      reason(
          "method-not-analysed",
          "The call is unreachable, or its method is too large to analyse.",
          "Move the call to a smaller method");
  static final Reason UNPROVEN_OFFSET =
      reason(
          "offset-not-proven",
          "The offset is not proven to be that of one field on every path.",
          "Read it from a static final field that code of the same jar always sets by"
              + " objectFieldOffset, with no fallback value");
  static final Reason UNREADABLE_FIELD =
      reason(
          "field-not-found",
          "The field is the JDK's, does not ship with this class, or shares its name with another.",
          "Move the access into the jar that has the field");
  static final Reason UNSUITED_FIELD =
      reason(
          "field-not-suited",
          "The call writes a final field, or the field is static, of a record or a value class, or of"
              + " another type than the call.",
          "Access a non-final instance field with the method for its type");
  static final Reason OTHER_PACKAGE =
      reason(
          "field-in-other-package",
          "The field's class is in another package, which may not be open to this one at run time.",
          "Move the access into the field's package");
  static final Reason UNPROVEN_BASE =
      reason(
          "base-not-proven",
          "The object is not proven to be an instance of the field's class.",
          "Declare it as that class or cast it");
  static final Reason UNPROVEN_VALUE =
      reason(
          "value-not-proven",
          "A value is not proven to be of the field's type, which Unsafe does not check.",
          "Declare it as that type or cast it");
  static final Reason ILL_TYPED_FIELD =
      reason(
          "field-holds-other-types",
          "Another Unsafe call may store a value of another type in this field.",
          "Store only values that are declared as the field's type");
  static final Reason NO_UPDATERS =
      reason(
          "class-too-old",
          "The class is compiled for Java 1.4 or earlier, which has no field updaters.",
          "Compile for Java 8 or later");
  static final Reason NOT_OWN_FIELD =
      reason(
          "java-8-needs-own-field",
          "Before Java 9, the field and its static final offset must both be in the class that"
              + " makes the call.",
          "Move them there, compile for Java 9 or later");
  static final Reason NO_UPDATER_FOR_FIELD =
      reason(
          "java-8-needs-volatile-field",
          "Before Java 9, only volatile int, long and reference fields have updaters.",
          "Declare the field so, compile for Java 9 or later");
  static final Reason UNPROVEN_QUERY =
      reason(
          "queried-field-not-proven",
          "The field is not proven to be one instance field, as in a helper that others may call.",
          "Use the helper only for private static final offsets and keep it private to its package");
  static final Reason SHARED_OFFSET =
      reason(
          "offset-not-private",
          "The offset goes into a field that is not private, so classes not seen here may need it.",
          "Make that field private");
  static final Reason NEEDED_OFFSET =
      reason(
          "offset-still-needed",
          "The offset is used by a kept call, by other code or reflection, or by a class of the same"
              + " nest that is not rewritten with this one.",
          "Mend the kept calls and use the offset for nothing else");

  private Refusals() {}

  private static Reason reason(String code, String text, String inSource) {
    return new Reason(code, text, inSource + ", " + RUNTIME);
  }
}
