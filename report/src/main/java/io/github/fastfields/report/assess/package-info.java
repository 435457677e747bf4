/**
 * Judges a report once for all formats: the findings, each jar's state, and the next step.
 *
 * <p>May depend on {@code report.model}, {@code report.text}, {@code transformers.model}, {@code
 * runtime.abi} and {@code runtime.host}.
 */
package io.github.fastfields.report.assess;
