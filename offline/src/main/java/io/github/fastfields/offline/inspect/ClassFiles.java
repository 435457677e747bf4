package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.spi.ClassScan;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Questions about one class that several inspections ask. */
final class ClassFiles {
  private ClassFiles() {}

  /** Null if the method is too large or does not verify. */
  static @Nullable Flow flowOf(ClassNode owner, MethodNode method) {
    return new Classes(owner, Neighbours.none(), false).flow(owner, method);
  }

  /** Reads no code, since every class is asked. */
  static boolean hasNativeMethod(ClassScan scan) {
    boolean[] found = {false};
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            found[0] |= (access & ACC_NATIVE) != 0;
            return null;
          }
        };
    scan.reader().accept(methods, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return found[0];
  }
}
