/**
 * What the runtime tells and asks the agent, and its guard against a full stack or heap.
 *
 * <p>May depend on {@code runtime.abi}.
 */
package io.github.fastfields.runtime.host;
