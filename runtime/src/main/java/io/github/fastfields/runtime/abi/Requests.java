package io.github.fastfields.runtime.abi;

/**
 * The names under which rewritten code calls {@code Linker.link}. Any other name is that of an
 * Unsafe method, with a {@link SiteMessage}. A message is a string of parts joined by dots, which
 * no part can contain. Rewritten jars depend on all of this, so it only ever gains cases.
 */
public final class Requests {
  /** The descriptor of {@code Linker.link}. */
  public static final String LINK =
      "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
          + "Ljava/lang/Object;)Ljava/lang/Object;";

  /** The class in which a running agent has such a method. */
  public static final String BRIDGE = "java/lang/$FastFields";

  /** With a {@link FieldMessage}: an array of the field's offset and its VarHandle. */
  public static final String KNOWN_FIELD = "known-field";

  /** With an empty message: throws if offsets are computed, and so must stay in the runtime. */
  public static final String REAL_OFFSET = "real-offset";

  /** With the name of an {@link UnrefusedMember}: a call site that stands in for it. */
  public static final String MEMBER = "member";

  /**
   * With the name of a method of {@code Field}: a call site that tries it for a hot field. A write
   * is {@code (Field, Object, T)boolean}, and false if it missed. A read is {@code (Field,
   * Object)Object} and misses with the caller's class, or for a typed form {@code (Field,
   * Object)long} and misses with {@link #MISSED_BITS}. A null field misses.
   */
  public static final String REFLECTION = "reflection";

  /** A field that really holds this is only read once more. */
  public static final long MISSED_BITS = 0x7FF4_6661_7374_0001L;

  /** With an empty message: throws if the stack or the heap is too full to link a site. */
  public static final String HEADROOM = "room";

  /** Part of the name of every companion. */
  public static final String COMPANION_MARKER = "$$FastFields$";

  /** Starts the name of every member that is added to a rewritten class. */
  public static final String MEMBER_PREFIX = "fastfields$";

  private Requests() {}

  static String[] partsOf(String message) {
    return message.split("\\.", -1);
  }
}
