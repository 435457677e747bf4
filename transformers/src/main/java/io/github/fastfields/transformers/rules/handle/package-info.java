/**
 * The {@code constant-handle} rule: makes field updaters and handles in fields constant to the JIT
 * compiler.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis} and {@code
 * transformers.model}.
 */
package io.github.fastfields.transformers.rules.handle;
