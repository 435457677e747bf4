package io.github.fastfields.transformers.rules.unsafe;

import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import org.jspecify.annotations.Nullable;

/** The companions of one class's Unsafe sites. Only a class with hundreds needs a second. */
final class UnsafeCompanions {
  private final ClassEdit edit;
  private final String linker;
  private @Nullable UnsafeCompanion current;

  UnsafeCompanions(ClassEdit edit, String linker) {
    this.edit = edit;
    this.linker = linker;
  }

  /** The companion for the next site. Ask once per site. */
  UnsafeCompanion next() {
    Companion companion = edit.companion();
    if (current == null || !current.name().equals(companion.name())) {
      finish();
      current = new UnsafeCompanion(edit, companion, linker);
    }
    return current;
  }

  void finish() {
    if (current != null) {
      current.finish();
    }
  }
}
