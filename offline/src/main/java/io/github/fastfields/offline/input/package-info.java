/**
 * Turns the user's paths into input files, reads their metadata, and looks up classes in them.
 *
 * <p>Of this module, it may depend on {@code zip}.
 */
package io.github.fastfields.offline.input;
