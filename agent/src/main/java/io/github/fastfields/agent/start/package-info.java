/**
 * Puts the agent's parts together, once for each JVM.
 *
 * <p>May depend on {@code agent.*}, {@code runtime.*} and {@code transformers.*}.
 */
package io.github.fastfields.agent.start;
