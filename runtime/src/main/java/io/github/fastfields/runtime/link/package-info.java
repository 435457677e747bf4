/**
 * Holds the one class that released agents look for by name.
 *
 * <p>May depend on the JDK alone.
 */
package io.github.fastfields.runtime.link;
