/**
 * Finds the uses of {@code sun.misc.Unsafe} in a class and describes each. Depends on {@code spi},
 * {@code emit}, {@code analysis} and {@code model}, on {@code offset}, and on the runtime's table
 * of operations.
 */
package io.github.fastfields.transformers.rules.unsafe.site;
