/**
 * Gathers each container's results, with what sites do not show: JVM flags, reflective uses, and
 * where offsets go.
 *
 * <p>May depend on {@code offline.files}, {@code transformers.*}, {@code report.model} and {@code
 * runtime.abi}.
 */
package io.github.fastfields.offline.inspect;
