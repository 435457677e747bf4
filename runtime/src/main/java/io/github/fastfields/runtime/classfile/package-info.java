/**
 * A small writer of hidden classes.
 *
 * <p>May depend on the JDK alone.
 */
package io.github.fastfields.runtime.classfile;
