/**
 * The {@code unsafe} rule for self-contained output, which has no runtime to fall back on and so
 * rewrites only what is proven. Depends on {@code spi}, {@code emit}, {@code analysis} and {@code
 * model}, on {@code site} and {@code offset}, and on the runtime's table of operations.
 */
package io.github.fastfields.transformers.rules.unsafe.contained;
