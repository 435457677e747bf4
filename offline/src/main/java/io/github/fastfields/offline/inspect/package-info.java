/**
 * Gathers each container's results, with what sites do not show: JVM flags and reflective uses.
 *
 * <p>May depend on {@code offline.input}, {@code offline.zip}, {@code report.model}, {@code
 * report.text}, {@code runtime.*}, {@code transformers.*} and ASM.
 */
package io.github.fastfields.offline.inspect;
