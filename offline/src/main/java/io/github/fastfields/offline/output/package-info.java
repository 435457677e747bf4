/**
 * Writes rewritten files with the runtime and flags that they need, and works out how to run them.
 *
 * <p>May depend on {@code offline.zip}, {@code offline.input}, {@code offline.inspect}, {@code
 * transformers}, {@code transformers.model} and {@code transformers.spi}.
 */
package io.github.fastfields.offline.output;
