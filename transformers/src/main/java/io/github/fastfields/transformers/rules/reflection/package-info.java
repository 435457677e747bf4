/**
 * The {@code reflective-field} rule: sends {@code Field.get} and {@code Field.set} to code that the
 * runtime generates for a hot field.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis}, {@code
 * transformers.model} and {@code runtime.abi}.
 */
package io.github.fastfields.transformers.rules.reflection;
