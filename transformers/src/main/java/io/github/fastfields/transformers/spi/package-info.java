/**
 * What a rule implements, the class that it is given to scan and edit, and the generated code that
 * rules share: templates, gates and pins.
 *
 * <p>May depend on {@code transformers.analysis} and {@code transformers.model}.
 */
package io.github.fastfields.transformers.spi;
