/**
 * The {@code type-check} rule: makes checks against a {@code Class} in a field cheap, and drops
 * checks that a call repeats.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.emit}, {@code
 * transformers.analysis} and {@code transformers.model}.
 */
package io.github.fastfields.transformers.rules.typecheck;
