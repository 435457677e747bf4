/**
 * Works out which field an Unsafe offset stands for. Depends on {@code analysis} and {@code model}.
 */
package io.github.fastfields.transformers.rules.unsafe.offset;
