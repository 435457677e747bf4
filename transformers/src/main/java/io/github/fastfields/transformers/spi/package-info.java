/**
 * What a rule implements, and the class that it is given to scan and edit. Depends on {@code
 * analysis} and {@code model}.
 */
package io.github.fastfields.transformers.spi;
