/**
 * Writes rewritten files with the runtime and flags that they need, and works out how to run them.
 *
 * <p>Of this module, it may depend on {@code zip}, {@code input} and {@code inspect}.
 */
package io.github.fastfields.offline.output;
