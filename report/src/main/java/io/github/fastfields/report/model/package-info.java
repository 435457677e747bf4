/**
 * What a scan or a run hands in for a report: plain records, with no judgement.
 *
 * <p>Depends only on the transformers' model.
 */
package io.github.fastfields.report.model;
