/**
 * A report apart from its formats: what a scan or a run hands in, and the findings, states and next
 * step that follow from that.
 *
 * <p>May depend on {@code report.text}, {@code transformers.model}, {@code runtime.abi} and {@code
 * runtime.host}.
 */
package io.github.fastfields.report.model;
