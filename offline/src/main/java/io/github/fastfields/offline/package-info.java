/**
 * Scans and rewrites jars, wars and class folders, for the command line and the build plugins.
 * {@link io.github.fastfields.offline.Offline} is the entry point.
 *
 * <p>May depend on {@code offline.*}, {@code transformers.*}, {@code report}, {@code report.model}
 * and {@code report.text}.
 */
package io.github.fastfields.offline;
