/**
 * Scans and rewrites jars, wars and class folders, for the command line and the Maven plugin.
 * {@link io.github.fastfields.offline.Offline} is the entry point.
 *
 * <p>May depend on {@code offline.*}, {@code transformers.*} and {@code report.model}.
 */
package io.github.fastfields.offline;
