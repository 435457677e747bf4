/**
 * The entry points for writing reports and for checking a build against a baseline.
 *
 * <p>May depend on {@code report.*}, {@code transformers} and {@code transformers.model}.
 */
package io.github.fastfields.report;
