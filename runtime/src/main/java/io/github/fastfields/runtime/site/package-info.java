/**
 * The call sites: when they relink, and whether they may take the last resort.
 *
 * <p>May depend on {@code runtime.abi}, {@code runtime.host}, {@code runtime.backend}, {@code
 * runtime.memory}, {@code runtime.place} and {@code runtime.codegen}.
 */
package io.github.fastfields.runtime.site;
