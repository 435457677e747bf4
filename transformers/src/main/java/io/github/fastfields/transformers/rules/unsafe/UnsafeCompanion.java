package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A companion of the {@code unsafe} rule. It runs no static initialiser at first use, so no error
 * then can spoil it. Its constants are in classes of their own, which it can do without.
 */
final class UnsafeCompanion {
  private static final String HAS_ROOM = "HAS_ROOM";
  private static final String REQUIRE_ROOM = "requireRoom";

  final Companion companion;
  private final ClassEdit edit;
  private final String linker;
  private @Nullable FieldConstants fields;
  private @Nullable ArrayConstants arrays;
  private boolean checksRoom;

  UnsafeCompanion(ClassEdit edit, Companion companion, String linker) {
    this.edit = edit;
    this.companion = companion;
    this.linker = linker;
  }

  String name() {
    return companion.name();
  }

  String linker() {
    return linker;
  }

  FieldConstants fields() {
    if (fields == null) {
      fields =
          new FieldConstants(
              companion, edit.newCompanion(), linker, edit.target().mode().linksUnsafe());
    }
    return fields;
  }

  ArrayConstants arrays() {
    if (arrays == null) {
      arrays = new ArrayConstants(edit.newCompanion(), linker);
    }
    return arrays;
  }

  /** Describes the site that is being rewritten. */
  SiteMessage describe(UnsafeSite site) {
    UnsafeUse use = site.use();
    return new SiteMessage(
        use.descriptor(),
        edit.node().name,
        use.method().name,
        ClassEdit.lineOf(use.instruction()),
        edit.nextSiteIndex());
  }

  /** Adds the method that can serve any access of a site, and returns its name. */
  String addGeneralPath(UnsafeSite site) {
    Operation operation = site.operation();
    String name = operation.name() + "$" + edit.nextSiteIndex();
    String descriptor = site.use().accessorDescriptor();
    MethodVisitor code = companion.addMethod(name, descriptor);
    if (!edit.target().mode().linksUnsafe()) {
      LinkedCall.loadParameters(code, descriptor, 0);
      code.visitMethodInsn(
          INVOKEVIRTUAL, UnsafeUse.UNSAFE, operation.name(), operation.descriptor(), false);
      code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    } else {
      if (!operation.action().isAccess()) {
        requireRoom(code);
      }
      LinkedCall.write(code, linker, operation, describe(site));
    }
    code.visitMaxs(0, 0);
    return name;
  }

  /** Adds a method that stands in for a member, and returns its name. */
  String addStandIn(String member, String descriptor) {
    String name = member + "$" + edit.nextSiteIndex();
    MethodVisitor code = companion.addMethod(name, descriptor);
    requireRoom(code);
    LinkedCall.loadParameters(code, descriptor, 0);
    LinkedCall.dynamic(code, linker, Requests.MEMBER, descriptor, member);
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    code.visitMaxs(0, 0);
    return name;
  }

  /**
   * A program's first {@code invokedynamic} initialises JDK classes before the runtime can check
   * for room. Accesses need no such check, as they follow a call for an offset or an address.
   */
  private void requireRoom(MethodVisitor caller) {
    caller.visitMethodInsn(INVOKESTATIC, name(), REQUIRE_ROOM, "()V", false);
    checksRoom = true;
  }

  /** Writes what depends on all of its sites. */
  void finish() {
    if (fields != null) {
      fields.finish();
    }
    if (arrays != null) {
      arrays.finish();
    }
    if (checksRoom) {
      companion.addVariable(0, HAS_ROOM, "Z");
      MethodVisitor code = companion.addMethod(REQUIRE_ROOM, "()V");
      Label done = new Label();
      code.visitFieldInsn(GETSTATIC, name(), HAS_ROOM, "Z");
      code.visitJumpInsn(IFNE, done);
      LinkedCall.ask(code, linker, Requests.ROOM, "");
      code.visitInsn(POP);
      code.visitInsn(ICONST_1);
      code.visitFieldInsn(PUTSTATIC, name(), HAS_ROOM, "Z");
      code.visitLabel(done);
      code.visitFrame(F_SAME, 0, null, 0, null);
      code.visitInsn(RETURN);
      code.visitMaxs(0, 0);
    }
  }
}
