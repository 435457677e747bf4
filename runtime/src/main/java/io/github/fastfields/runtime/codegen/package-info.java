/**
 * Turns routes into bytecode, for a site's slow path and for its hot one.
 *
 * <p>May depend on ASM, {@code runtime.abi}, {@code runtime.host}, {@code runtime.backend}, {@code
 * runtime.memory} and {@code runtime.place}.
 */
package io.github.fastfields.runtime.codegen;
