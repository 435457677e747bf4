/**
 * Generated code that several rules share: templates, and pins, which turn a value seen at run time
 * into a constant.
 *
 * <p>May depend on {@code transformers.spi}, {@code transformers.analysis} and {@code
 * transformers.model}.
 */
package io.github.fastfields.transformers.emit;
