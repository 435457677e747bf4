/**
 * The entry points for writing reports and for checking a build against a baseline.
 *
 * <p>May depend on {@code report.*}, {@code transformers}, {@code transformers.model} and Gson.
 */
package io.github.fastfields.report;
