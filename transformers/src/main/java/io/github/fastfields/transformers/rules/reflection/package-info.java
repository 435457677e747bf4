/**
 * The {@code reflective-field} rule: sends {@code Field.get} and {@code Field.set} to code that the
 * runtime generates for a hot field. Depends on {@code spi}, {@code emit}, {@code analysis} and
 * {@code model}.
 */
package io.github.fastfields.transformers.rules.reflection;
