/**
 * Works out which field an Unsafe offset stands for.
 *
 * <p>May depend on {@code transformers.analysis} and {@code transformers.model}.
 */
package io.github.fastfields.transformers.rules.unsafe.offset;
