/**
 * The {@code lock-coarsening} rule: joins adjacent {@code synchronized} blocks on one lock.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.emit}, {@code
 * transformers.analysis} and {@code transformers.model}.
 */
package io.github.fastfields.transformers.rules.coarsening;
