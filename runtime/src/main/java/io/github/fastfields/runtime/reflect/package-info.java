/**
 * Serves the sites of the {@code reflective-field} rule.
 *
 * <p>May depend on {@code runtime.abi}, {@code runtime.classfile}, {@code runtime.host} and {@code
 * runtime.backend}.
 */
package io.github.fastfields.runtime.reflect;
