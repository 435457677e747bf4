/**
 * The {@code unsafe} and {@code fence} rules: they find the uses of {@code sun.misc.Unsafe}, work
 * out which field each offset stands for, and write the accessors of code that has the runtime.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis}, {@code
 * transformers.model} and {@code runtime.abi}.
 */
package io.github.fastfields.transformers.rules.unsafe;
