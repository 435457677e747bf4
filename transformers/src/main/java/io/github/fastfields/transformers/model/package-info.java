/**
 * The values that go into the engine and come out of it, and all that a report needs. Depends on no
 * other package.
 */
package io.github.fastfields.transformers.model;
