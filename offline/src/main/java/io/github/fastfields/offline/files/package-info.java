/**
 * Turns the user's paths into folders and archives of named entries: reads them within limits,
 * looks up classes in them, and writes archives with changes.
 *
 * <p>May depend on {@code report.model}, {@code report.text}, {@code transformers}, {@code
 * transformers.analysis} and {@code transformers.model}.
 */
package io.github.fastfields.offline.files;
