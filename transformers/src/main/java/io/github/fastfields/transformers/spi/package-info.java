/**
 * What a rule implements, and the class that it is given to scan and edit.
 *
 * <p>May depend on {@code transformers.analysis} and {@code transformers.model}.
 */
package io.github.fastfields.transformers.spi;
