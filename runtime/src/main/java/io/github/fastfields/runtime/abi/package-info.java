/**
 * The tables of Unsafe's members, and the messages between rewritten code and the runtime.
 *
 * <p>May depend on the JDK alone.
 */
package io.github.fastfields.runtime.abi;
