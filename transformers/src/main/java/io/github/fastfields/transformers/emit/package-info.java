/**
 * Generated code that several rules share: templates, and pins, which turn a value seen at run time
 * into a constant. Depends on {@code spi}, {@code analysis} and {@code model}.
 */
package io.github.fastfields.transformers.emit;
