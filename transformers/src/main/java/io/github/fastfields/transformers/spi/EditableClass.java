package io.github.fastfields.transformers.spi;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * A tree for a class that will be written again. It leaves out the unknown attributes of code,
 * which the JVM ignores. ASM would write them on the method, where their names may mean something.
 */
public final class EditableClass extends ClassNode {
  public EditableClass() {
    super(Opcodes.ASM9);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      private boolean isInsideCode;

      @Override
      public void visitCode() {
        isInsideCode = true;
        super.visitCode();
      }

      @Override
      public void visitAttribute(Attribute attribute) {
        if (!isInsideCode) {
          super.visitAttribute(attribute);
        } else if (AnyVersionReader.isUnknown(version & 0xFFFF)) {
          // A later JVM may need it, and it may hold offsets that an edit would move.
          throw new IllegalArgumentException("its code has the attribute " + attribute.type);
        }
      }
    };
  }
}
