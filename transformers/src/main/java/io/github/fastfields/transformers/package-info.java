/**
 * The engine behind every front end: {@code Transformer} takes {@code Options} and class bytes, and
 * gives class bytes and sites.
 *
 * <p>May depend on {@code transformers.*}.
 */
package io.github.fastfields.transformers;
