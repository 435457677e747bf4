package io.github.fastfields.transformers.model;

/**
 * Why a site was kept or is not direct, and what a user can do about it.
 *
 * @param code a stable name for tools, such as {@code excluded}
 * @param survivesDeny whether an Unsafe site that is kept for this reason still works under deny
 */
public record Reason(String code, String text, String remedy, boolean survivesDeny) {
  public static final Reason JDK_ALLOWS_UNSAFE =
      new Reason(
          "jdk-allows-unsafe",
          "This JDK does not warn about Unsafe, so linking the call would gain nothing.",
          "Nothing is needed: on JDK 23 and later the agent links it.",
          true);

  public static final Reason EXCLUDED =
      new Reason(
          "excluded",
          "The includes and excludes options leave this class alone.",
          "Include the class to have it rewritten.");

  public static final Reason CLASS_FAILED =
      new Reason(
          "class-failed",
          "This rule could not rewrite the class.",
          "See the report's failures for the cause.");

  /** A reason for which a kept Unsafe site fails under deny. */
  public Reason(String code, String text, String remedy) {
    this(code, text, remedy, false);
  }
}
