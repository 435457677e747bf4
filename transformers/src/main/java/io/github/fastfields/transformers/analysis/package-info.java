/**
 * Questions about bytecode that change nothing: data flow, jumps and the class hierarchy.
 *
 * <p>May depend on {@code transformers.model}.
 */
package io.github.fastfields.transformers.analysis;
