/**
 * Where the JVM, an attach or a program starts the agent. All else runs in a private class loader.
 *
 * <p>May depend on {@code agent.host} and {@code transformers}.
 */
package io.github.fastfields.agent;
