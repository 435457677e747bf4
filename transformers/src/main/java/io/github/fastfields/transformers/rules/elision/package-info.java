/**
 * The {@code lock-elision} rule: removes the locking of objects that never leave their method.
 * Depends on {@code spi}, {@code emit}, {@code analysis} and {@code model}.
 */
package io.github.fastfields.transformers.rules.elision;
