/**
 * The {@code unsafe} rule, and the accessors that it generates for code that runs with the runtime.
 * Depends on {@code spi}, {@code emit}, {@code analysis} and {@code model}, on the packages below
 * this one, and on the runtime's table of operations.
 */
package io.github.fastfields.transformers.rules.unsafe;
