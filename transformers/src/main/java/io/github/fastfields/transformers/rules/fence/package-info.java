/**
 * The {@code fence} rule: Unsafe's fences become those of {@code VarHandle}. Depends on {@code
 * spi}, {@code emit}, {@code analysis} and {@code model}, and on {@code rules.unsafe.site}.
 */
package io.github.fastfields.transformers.rules.fence;
