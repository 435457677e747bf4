/**
 * The rules that make comparisons cheaper: {@code type-check} for an exact class test, and {@code
 * value-equals} for the primitive fields in an {@code equals} method.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis} and {@code
 * transformers.model}.
 */
package io.github.fastfields.transformers.rules.comparison;
