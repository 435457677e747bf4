/**
 * Reads folders and zip archives as named entries, within limits, and writes archives with changes.
 *
 * <p>May depend on {@code report.text} and {@code transformers.model}.
 */
package io.github.fastfields.offline.zip;
