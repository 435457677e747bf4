/**
 * The agent's side of the runtime: the bridge to it, the policy, and what it may open or load.
 *
 * <p>May depend on {@code agent.options}, {@code runtime.*}, {@code report.text} and ASM.
 */
package io.github.fastfields.agent.host;
