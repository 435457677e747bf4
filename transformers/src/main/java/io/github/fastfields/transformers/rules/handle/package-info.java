/**
 * The {@code constant-handle} rule: makes field updaters and handles in fields constant to the JIT
 * compiler. Depends on {@code spi}, {@code emit}, {@code analysis} and {@code model}.
 */
package io.github.fastfields.transformers.rules.handle;
