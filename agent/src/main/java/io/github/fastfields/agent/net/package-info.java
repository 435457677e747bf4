/**
 * The safety net: patches {@code sun.misc.Unsafe}, and notes who calls it.
 *
 * <p>May depend on {@code agent.host}, {@code runtime.*}, {@code transformers.*}, {@code
 * report.model} and ASM.
 */
package io.github.fastfields.agent.net;
