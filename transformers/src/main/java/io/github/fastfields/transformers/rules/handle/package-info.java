/**
 * The rules for code that reaches a field through an object that stands for it: {@code
 * constant-handle} for field updaters and VarHandles, and {@code reflective-field} for a {@code
 * Field}.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis}, {@code
 * transformers.model} and {@code runtime.abi}.
 */
package io.github.fastfields.transformers.rules.handle;
