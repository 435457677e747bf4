/**
 * The {@code fence} rule: Unsafe's fences become those of {@code VarHandle}.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.emit}, {@code
 * transformers.analysis}, {@code transformers.model} and {@code transformers.rules.unsafe.site}.
 */
package io.github.fastfields.transformers.rules.fence;
