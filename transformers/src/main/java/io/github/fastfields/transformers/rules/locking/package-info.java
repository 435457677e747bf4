/**
 * The rules that take fewer locks: {@code lock-elision} for objects that never leave their method,
 * and {@code lock-coarsening} for adjacent {@code synchronized} blocks.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis} and {@code
 * transformers.model}.
 */
package io.github.fastfields.transformers.rules.locking;
