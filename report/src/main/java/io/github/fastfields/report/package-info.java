/**
 * The entry points for writing reports and for checking a build against a baseline.
 *
 * <p>May depend on the packages below it, and on the transformers' model.
 */
package io.github.fastfields.report;
