package io.github.fastfields.runtime.host;

import java.util.Locale;

/**
 * Every reason for the last resort, which is an access that Java has no supported equivalent for;
 * and two things that a report should tell of an access that has one.
 */
public enum Cause {
  WIDE_OR_MISALIGNED_ATOMIC(
      "Volatile, ordered or atomic access that is misaligned or wider than the array's element.",
      "Give the library aligned direct buffers in place of arrays, or upgrade it."),
  FINAL_FIELD_ATOMIC(
      "An atomic update of a final field.",
      "Upgrade the library, or have the field made not final."),
  FINAL_FIELD_WRITE(
      "A write to a static final field, or to any final field where the JDK restricts that.",
      "For an instance field, pass --enable-final-field-mutation=ALL-UNNAMED. Otherwise upgrade the library."),
  STATIC_BEFORE_INITIALISATION(
      "Access to a static field before its class is initialised.",
      "Have the application initialise that class first, with Class.forName for example."),
  NOT_ONE_FIELD_OR_ELEMENT(
      "Access that covers part of a field, two fields, an object's header or an array's padding.",
      "Turn off the library's use of Unsafe, or upgrade it. An access outside its object is likely a bug there."),
  ILL_TYPED(
      "A value that the place's type does not allow, or a reference accessed as bits.",
      "Turn off the library's use of Unsafe, or upgrade it. This may be a bug there."),
  PROBABLE_BUG(
      "An access that does not fit the field that it hits.",
      "Upgrade the library: it probably assumes how another JDK lays this class out."),
  HIDDEN_FIELD(
      "A field that reflection hides.",
      "Upgrade the library, or give it the --add-opens flags that it documents."),
  FIELD_NOT_OPEN(
      "A field whose package cannot be opened.",
      "Without the agent, pass --add-opens for that package. Otherwise upgrade the library."),
  INVOKE_CLEANER(
      "Only Unsafe can free a direct buffer before it is collected.",
      "Upgrade to a version of the library that frees its buffers through an Arena."),
  NATIVE_ACCESS_NOT_ENABLED(
      "Native memory, while native access is not enabled.",
      "Pass --enable-native-access=ALL-UNNAMED."),
  NATIVE_MEMORY_TRACKING(
      "Native memory tracking may be on, and then only the JVM's allocator can free its blocks.",
      "Run without -XX:NativeMemoryTracking, on an image with the module java.management."),
  NO_NATIVE_LINKER(
      "Allocating or freeing, on a JVM that cannot call C's allocator.",
      "Run on a port of the JDK that has a native linker."),
  /** Noted where the access is made. Where it cannot be, it is refused, whatever is permitted. */
  FLAT_FIELD(
      "The JVM stores a value object inside this field or array, where Unsafe expects a reference.",
      "Upgrade the library, or run without --enable-preview."),
  /** Only noted. */
  FINAL_FIELD_FROM_26(
      "A write to a final field, which JDK 26 and later restrict.",
      "From JDK 26 on, pass --enable-final-field-mutation=ALL-UNNAMED.");

  private final String text;
  private final String remedy;

  Cause(String text, String remedy) {
    this.text = text;
    this.remedy = remedy;
  }

  /** The stable name in reports. */
  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether such an access may leave its field or array, or break the types of the heap. */
  public boolean breaksHeapSafety() {
    return this == NOT_ONE_FIELD_OR_ELEMENT || this == ILL_TYPED || this == PROBABLE_BUG;
  }

  public String text() {
    return text;
  }

  public String remedy() {
    return remedy;
  }
}
