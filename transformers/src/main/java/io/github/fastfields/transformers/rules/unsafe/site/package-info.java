/**
 * Finds the uses of {@code sun.misc.Unsafe} in a class and describes each.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis}, {@code
 * transformers.model}, {@code transformers.rules.unsafe.offset} and {@code runtime.abi}.
 */
package io.github.fastfields.transformers.rules.unsafe.site;
