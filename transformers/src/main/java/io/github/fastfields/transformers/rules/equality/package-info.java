/**
 * The {@code value-equals} rule: compares the primitive fields in an {@code equals} method with
 * fewer branches.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.emit}, {@code
 * transformers.analysis} and {@code transformers.model}.
 */
package io.github.fastfields.transformers.rules.equality;
