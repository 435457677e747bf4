/**
 * Finds the field, array or memory behind a base and an offset, and plans the route to it.
 *
 * <p>May depend on {@code runtime.abi}, {@code runtime.host}, {@code runtime.backend} and {@code
 * runtime.memory}.
 */
package io.github.fastfields.runtime.place;
