/**
 * Scans and rewrites jars, wars and class folders, for the command line and the Maven plugin.
 * {@link io.github.fastfields.offline.Offline} is the entry point.
 *
 * <p>May depend on the packages below it, the transformers and the report's model.
 */
package io.github.fastfields.offline;
