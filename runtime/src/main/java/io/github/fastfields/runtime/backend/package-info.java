/**
 * Offsets and the last resort: the only package that uses internal API.
 *
 * <p>May depend on {@code runtime.abi}, {@code runtime.host} and {@code runtime.link}.
 */
package io.github.fastfields.runtime.backend;
