/**
 * Wording and layout for messages. The agent uses it while classes load, so it has no lambdas.
 *
 * <p>Depends only on the JDK.
 */
package io.github.fastfields.report.text;
