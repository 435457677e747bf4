/**
 * The environment that the runtime finds: offsets, the last resort, the JVM's flags. It is the only
 * package that uses internal API.
 *
 * <p>May depend on {@code runtime.abi}, {@code runtime.host} and {@code runtime.memory}.
 */
package io.github.fastfields.runtime.backend;
