package io.github.fastfields.demo;

import static org.objectweb.asm.Opcodes.ACC_DEPRECATED;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Simulates a future JDK. It writes this JDK's Unsafe without its deprecated members into a folder,
 * for {@code --patch-module jdk.unsupported=FOLDER}.
 */
public final class Removal {
  private Removal() {}

  public static void main(String[] args) throws IOException {
    ClassNode unsafe = new ClassNode();
    new ClassReader("sun.misc.Unsafe").accept(unsafe, 0);
    unsafe.methods.removeIf(method -> (method.access & ACC_DEPRECATED) != 0);
    unsafe.fields.removeIf(field -> (field.access & ACC_DEPRECATED) != 0);
    for (MethodNode method : unsafe.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof FieldInsnNode store
            && store.getOpcode() == PUTSTATIC
            && unsafe.fields.stream().noneMatch(field -> field.name.equals(store.name))) {
          method.instructions.set(store, new InsnNode(POP));
        }
      }
    }
    ClassWriter writer = new ClassWriter(0);
    unsafe.accept(writer);
    Path folder = Files.createDirectories(Path.of(args[0], "sun", "misc"));
    Files.write(folder.resolve("Unsafe.class"), writer.toByteArray());
  }
}
