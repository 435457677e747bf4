/**
 * The {@code lock-elision} rule: removes the locking of objects that never leave their method.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.emit}, {@code
 * transformers.analysis} and {@code transformers.model}.
 */
package io.github.fastfields.transformers.rules.elision;
