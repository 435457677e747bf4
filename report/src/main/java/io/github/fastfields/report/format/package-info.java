/**
 * Writes an assessment as a summary, text, JSON, HTML or SARIF.
 *
 * <p>May depend on {@code report.assess}, {@code report.model}, {@code report.text}, {@code
 * transformers}, {@code transformers.model} and Gson.
 */
package io.github.fastfields.report.format;
