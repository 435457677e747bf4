/**
 * The {@code unsafe} and {@code fence} rules, and the accessors that are generated for code that
 * runs with the runtime.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis}, {@code
 * transformers.model}, {@code transformers.rules.unsafe.*} and {@code runtime.abi}.
 */
package io.github.fastfields.transformers.rules.unsafe;
