/**
 * The runtime: what rewritten code calls. {@code Linker} is its one entry point.
 *
 * <p>May depend on {@code runtime.*}.
 */
package io.github.fastfields.runtime;
