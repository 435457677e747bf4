package io.github.fastfields.transformers.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of transforming one class.
 *
 * @param classes the class files to use, by internal name: companions first, the rewritten class
 *     last. Empty if the class is unchanged.
 */
public record Result(Map<String, byte[]> classes, List<Site> sites, @Nullable Failure failure) {
  public static final Result UNTOUCHED = new Result(Map.of(), List.of(), null);

  public boolean changed() {
    return !classes.isEmpty();
  }

  /** This result as it stands when its classes cannot be used after all. */
  public Result discarded(Reason reason, @Nullable Failure cause) {
    Site[] kept = sites.toArray(new Site[0]);
    for (int i = 0; i < kept.length; i++) {
      kept[i] = kept[i].keptBecause(reason);
    }
    return new Result(Map.of(), List.of(kept), cause == null ? null : cause.withClassUnchanged());
  }
}
