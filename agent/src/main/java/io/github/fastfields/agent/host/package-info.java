/**
 * The agent's side of the runtime: its options and policy, the bridge to it, the patch of {@code
 * sun.misc.Unsafe}, and what a run has shown.
 *
 * <p>May depend on {@code runtime.*}, {@code transformers.*}, {@code report.*} and ASM.
 */
package io.github.fastfields.agent.host;
