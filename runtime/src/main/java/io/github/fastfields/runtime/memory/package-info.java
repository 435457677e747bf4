/**
 * Native memory and segments, through the FFM API.
 *
 * <p>May depend on {@code runtime.abi} and {@code runtime.host}.
 */
package io.github.fastfields.runtime.memory;
