/**
 * The call sites of the {@code reflective-field} rule.
 *
 * <p>May depend on ASM, {@code runtime.abi}, {@code runtime.codegen}, {@code runtime.host} and
 * {@code runtime.backend}.
 */
package io.github.fastfields.runtime.reflect;
