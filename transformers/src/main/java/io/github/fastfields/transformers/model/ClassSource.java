package io.github.fastfields.transformers.model;

import org.jspecify.annotations.Nullable;

/** Finds the bytes of the classes that a class refers to, without loading them. */
public interface ClassSource {
  /** Finds nothing. Not a lambda, since the agent uses it while classes load. */
  ClassSource NONE =
      new ClassSource() {
        @Override
        public byte @Nullable [] find(String internalName) {
          return null;
        }
      };

  /** The class file of {@code internalName}, or null if it cannot be found or read. */
  byte @Nullable [] find(String internalName);
}
