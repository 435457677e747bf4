/**
 * Gathers what a run has shown, and writes its reports.
 *
 * <p>May depend on {@code agent.host}, {@code runtime.*}, {@code transformers}, {@code
 * transformers.model} and {@code report.*}.
 */
package io.github.fastfields.agent.report;
