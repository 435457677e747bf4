/**
 * Reads JSON reports back, and joins those of many JVMs and scans into one.
 *
 * <p>May depend on {@code report.format}, {@code report.model}, {@code report.text}, {@code
 * transformers.model} and Gson.
 */
package io.github.fastfields.report.merge;
