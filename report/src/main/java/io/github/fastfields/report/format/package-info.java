/**
 * Writes an assessment as a summary, text, JSON, HTML or SARIF.
 *
 * <p>May depend on {@code report.assess}, {@code report.model}, {@code report.text}, {@code
 * transformers} and {@code transformers.model}.
 */
package io.github.fastfields.report.format;
