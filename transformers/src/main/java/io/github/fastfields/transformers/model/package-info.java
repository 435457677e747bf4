/**
 * The values that go into the engine and come out of it, and all that a report needs.
 *
 * <p>May depend on no other package of the project.
 */
package io.github.fastfields.transformers.model;
