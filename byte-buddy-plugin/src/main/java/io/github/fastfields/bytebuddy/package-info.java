/**
 * Runs the transformer as a Byte Buddy plugin, for Gradle.
 *
 * <p>May depend on {@code transformers}, {@code transformers.analysis} and {@code
 * transformers.model}.
 */
package io.github.fastfields.bytebuddy;
