/**
 * Wording and layout for messages, and the access rights of written files. The agent uses it while
 * classes load, so it has no lambdas.
 *
 * <p>May depend on no other package of the project.
 */
package io.github.fastfields.report.text;
