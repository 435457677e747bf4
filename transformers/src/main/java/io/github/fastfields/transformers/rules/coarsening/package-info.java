/**
 * The {@code lock-coarsening} rule: joins adjacent {@code synchronized} blocks on one lock. Depends
 * on {@code spi}, {@code emit}, {@code analysis} and {@code model}.
 */
package io.github.fastfields.transformers.rules.coarsening;
