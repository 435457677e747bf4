/**
 * The {@code value-equals} rule: compares the primitive fields in an {@code equals} method with
 * fewer branches. Depends on {@code spi}, {@code emit}, {@code analysis} and {@code model}.
 */
package io.github.fastfields.transformers.rules.equality;
