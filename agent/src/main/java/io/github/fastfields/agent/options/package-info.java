/**
 * Reads and checks the agent's options.
 *
 * <p>May depend on {@code runtime.host}, {@code transformers}, {@code transformers.model} and
 * {@code report}.
 */
package io.github.fastfields.agent.options;
