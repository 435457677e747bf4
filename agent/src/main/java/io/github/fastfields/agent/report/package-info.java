/**
 * Gathers what a run has shown, and writes its reports.
 *
 * <p>May depend on {@code agent.options}, {@code agent.host}, {@code agent.net}, {@code
 * agent.transform}, {@code runtime.host}, {@code transformers.model} and {@code report.*}.
 */
package io.github.fastfields.agent.report;
