package io.github.fastfields.transformers.model;

/**
 * Why a site was kept or is not direct, and what a user can do about it.
 *
 * @param code a stable name for tools, such as {@code excluded}
 */
public record Reason(String code, String text, String remedy) {
  public static final Reason EXCLUDED =
      new Reason(
          "excluded",
          "The includes and excludes options leave this class alone.",
          "Include the class to have it rewritten.");

  public static final Reason CLASS_FAILED =
      new Reason(
          "class-failed",
          "The class could not be rewritten, so it is unchanged.",
          "See the report's failures for the cause.");
}
