/**
 * Starts the agent's two stages, and rewrites classes as they load or are redefined.
 *
 * <p>May depend on {@code agent}, {@code agent.host}, {@code agent.report}, {@code runtime.*},
 * {@code transformers.*}, {@code offline} and ASM.
 */
package io.github.fastfields.agent.transform;
