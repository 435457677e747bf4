/**
 * What a scan or a run hands in for a report: plain records, with no judgement.
 *
 * <p>May depend on {@code transformers.model}.
 */
package io.github.fastfields.report.model;
