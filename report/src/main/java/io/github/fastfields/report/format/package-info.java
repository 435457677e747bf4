/**
 * Writes an assessment as a summary, text, JSON, HTML or SARIF.
 *
 * <p>Of this module, it may depend on {@code assess}, {@code model} and {@code text}.
 */
package io.github.fastfields.report.format;
