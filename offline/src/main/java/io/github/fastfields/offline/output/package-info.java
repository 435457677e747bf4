/**
 * Writes rewritten files with the runtime and flags that they need, and works out how to run them.
 *
 * <p>May depend on {@code offline.input}, {@code offline.inspect}, {@code offline.zip}, {@code
 * report.text}, {@code transformers.*} and ASM.
 */
package io.github.fastfields.offline.output;
