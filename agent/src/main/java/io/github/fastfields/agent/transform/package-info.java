/**
 * Rewrites classes as they load or are redefined, and defines their companions.
 *
 * <p>May depend on {@code agent.options}, {@code agent.host}, {@code agent.net}, {@code runtime.*},
 * {@code transformers.*}, {@code report.model} and ASM.
 */
package io.github.fastfields.agent.transform;
