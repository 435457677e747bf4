/**
 * The command line. It translates arguments and prints.
 *
 * <p>May depend on {@code agent}, {@code agent.options}, {@code offline}, {@code report.*}, {@code
 * transformers} and {@code transformers.model}.
 */
package io.github.fastfields.cli;
