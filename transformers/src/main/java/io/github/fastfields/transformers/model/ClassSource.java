package io.github.fastfields.transformers.model;

import org.jspecify.annotations.Nullable;

/** Finds the bytes of the classes that a class refers to, without loading them. */
public interface ClassSource {
  /** The class file of {@code internalName}, or null if it cannot be found or read. */
  byte @Nullable [] find(String internalName);
}
