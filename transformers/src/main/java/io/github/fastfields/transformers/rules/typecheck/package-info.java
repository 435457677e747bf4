/**
 * The {@code type-check} rule: makes checks against a {@code Class} in a field cheap, and drops
 * checks that a call repeats. Depends on {@code spi}, {@code emit}, {@code analysis} and {@code
 * model}.
 */
package io.github.fastfields.transformers.rules.typecheck;
