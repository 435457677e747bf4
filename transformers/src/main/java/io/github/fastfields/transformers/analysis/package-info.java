/**
 * Questions about bytecode that change nothing: data flow, jumps and the class hierarchy. Depends
 * on {@code model}.
 */
package io.github.fastfields.transformers.analysis;
