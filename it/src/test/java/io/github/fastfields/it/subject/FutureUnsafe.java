package io.github.fastfields.it.subject;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/** JDKs that do not exist yet, each made by patching the Unsafe of the newest installed one. */
public enum FutureUnsafe {
  DENY_BY_DEFAULT,
  ALWAYS_THROWS,
  ON_HEAP_GONE,
  ALL_GONE;

  private static final String REFUSAL = "java/lang/UnsupportedOperationException";

  public Jvm jvm(Path folder) throws IOException {
    String name =
        this == DENY_BY_DEFAULT ? "sun/misc/Unsafe$MemoryAccessOption" : "sun/misc/Unsafe";
    ClassNode node = new ClassNode();
    Map<String, String> home = Map.of("java.home", Jdk.JDK_25.home().toString());
    try (FileSystem image = FileSystems.newFileSystem(URI.create("jrt:/"), home)) {
      new ClassReader(
              Files.readAllBytes(image.getPath("/modules/jdk.unsupported", name + ".class")))
          .accept(node, 0);
    }
    change(node);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    Path patch = new ClassFiles(Map.of(name, writer.toByteArray())).writeTo(folder.resolve(name()));
    return Jvm.on(Jdk.JDK_25).flags("--patch-module=jdk.unsupported=" + patch);
  }

  private void change(ClassNode node) {
    switch (this) {
      case DENY_BY_DEFAULT ->
          node.methods.stream()
              .filter(method -> method.name.equals("defaultValue"))
              .forEach(FutureUnsafe::returnDeny);
      case ALWAYS_THROWS ->
          node.methods.stream()
              .filter(method -> isDeprecated(method.access))
              .forEach(FutureUnsafe::throwAlways);
      case ON_HEAP_GONE ->
          node.methods.removeIf(method -> isDeprecated(method.access) && isOnHeapOnly(method));
      case ALL_GONE -> {
        node.methods.removeIf(
            method -> isDeprecated(method.access) || method.name.startsWith("beforeMemoryAccess"));
        node.fields.removeIf(field -> isDeprecated(field.access));
        node.methods.forEach(method -> dropStoresToMissingFields(node, method));
      }
    }
  }

  private static boolean isDeprecated(int access) {
    return (access & Opcodes.ACC_DEPRECATED) != 0;
  }

  /** As JEP 471 groups them: those for offsets, and those on references. */
  private static boolean isOnHeapOnly(MethodNode method) {
    return method.name.matches(".*Field.*|array.*|.*Object.*");
  }

  private static void returnDeny(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode read) {
        read.name = "DENY";
      }
    }
  }

  private static void throwAlways(MethodNode method) {
    method.instructions.clear();
    method.localVariables = null;
    method.visitTypeInsn(NEW, REFUSAL);
    method.visitInsn(DUP);
    method.visitMethodInsn(INVOKESPECIAL, REFUSAL, "<init>", "()V", false);
    method.visitInsn(ATHROW);
  }

  private static void dropStoresToMissingFields(ClassNode node, MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof FieldInsnNode store
          && store.getOpcode() == PUTSTATIC
          && node.fields.stream().noneMatch(field -> field.name.equals(store.name))) {
        method.instructions.set(store, new InsnNode(POP));
      }
    }
  }
}
