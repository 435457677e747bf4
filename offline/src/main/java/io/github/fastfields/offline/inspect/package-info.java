/**
 * Gathers each container's results, with what sites do not show: JVM flags and reflective uses.
 *
 * <p>Of this module, it may depend on {@code zip} and {@code input}.
 */
package io.github.fastfields.offline.inspect;
