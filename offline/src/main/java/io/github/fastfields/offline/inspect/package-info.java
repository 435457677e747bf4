/**
 * Gathers each container's results, with what sites do not show: JVM flags and reflective uses.
 *
 * <p>May depend on {@code offline.zip}, {@code offline.input}, {@code transformers.*}, {@code
 * report.model} and {@code runtime.abi}.
 */
package io.github.fastfields.offline.inspect;
