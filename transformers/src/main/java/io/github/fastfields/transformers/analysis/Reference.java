package io.github.fastfields.transformers.analysis;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** An instruction that reads, writes or calls a member, and the class and method that it is in. */
public record Reference(ClassNode user, MethodNode method, AbstractInsnNode at) {}
