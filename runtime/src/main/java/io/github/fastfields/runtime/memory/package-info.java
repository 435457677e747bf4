/**
 * Native memory and segments, through the FFM API.
 *
 * <p>May depend on {@code runtime.abi}, {@code runtime.host}, {@code runtime.link} and {@code
 * runtime.backend}.
 */
package io.github.fastfields.runtime.memory;
