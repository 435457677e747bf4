/**
 * The command line. It translates arguments and prints.
 *
 * <p>May depend on {@code agent}, {@code agent.host}, {@code offline}, {@code report.*}, {@code
 * transformers} and {@code transformers.model}.
 */
package io.github.fastfields.cli;
