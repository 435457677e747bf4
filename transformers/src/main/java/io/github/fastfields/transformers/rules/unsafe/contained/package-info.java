/**
 * The {@code unsafe} rule for self-contained output, which has no runtime to fall back on and so
 * rewrites only what is proven.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis}, {@code
 * transformers.model}, {@code transformers.rules.unsafe} and {@code runtime.abi}.
 */
package io.github.fastfields.transformers.rules.unsafe.contained;
