/**
 * Turns the user's paths into input files, reads their metadata, and looks up classes in them.
 *
 * <p>May depend on {@code offline.zip}, {@code report.model}, {@code transformers} and {@code
 * transformers.model}.
 */
package io.github.fastfields.offline.input;
