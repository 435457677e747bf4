/**
 * Judges a report once for all formats: what is in the way, each jar's verdict, and the next step.
 *
 * <p>Of this module, it may depend on {@code model} and {@code text}.
 */
package io.github.fastfields.report.assess;
