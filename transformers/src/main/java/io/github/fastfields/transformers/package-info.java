/**
 * The engine behind every front end: {@code Transformer} takes {@code Options} and class bytes, and
 * gives class bytes and sites. May depend on every package below it; none of them depends on this
 * one.
 */
package io.github.fastfields.transformers;
