/**
 * Writes reports in each format, reads and merges JSON ones, and checks a build against a baseline.
 *
 * <p>May depend on {@code report.*}, {@code transformers} and {@code transformers.model}.
 */
package io.github.fastfields.report;
