/**
 * The {@code unsafe} rule, and the accessors that it generates for code that runs with the runtime.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.emit}, {@code
 * transformers.analysis}, {@code transformers.model}, {@code transformers.rules.unsafe.*} and
 * {@code runtime.abi}.
 */
package io.github.fastfields.transformers.rules.unsafe;
