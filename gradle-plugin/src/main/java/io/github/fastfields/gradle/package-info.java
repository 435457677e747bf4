/**
 * The Gradle plugin. Its tasks translate parameters and print; the work is that of {@code Offline}.
 *
 * <p>May depend on {@code agent.host}, {@code offline}, {@code report}, {@code report.model},
 * {@code transformers} and {@code transformers.model}.
 */
package io.github.fastfields.gradle;
