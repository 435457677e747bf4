package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.model.Mode;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Gate;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A companion of the {@code unsafe} rule. It has no static initialiser, so no error at a site's
 * first use can leave it unusable. Its constants are in a class of their own, which it can do
 * without.
 */
final class UnsafeCompanion {
  private static final String FULL = "java/lang/VirtualMachineError";

  final Companion companion;
  private final ClassEdit edit;
  private final String linker;
  private final Set<Operation> retried = new HashSet<>();
  private @Nullable FieldConstants fields;
  private @Nullable Gate firstLink;

  UnsafeCompanion(ClassEdit edit, Companion companion, String linker) {
    this.edit = edit;
    this.companion = companion;
    this.linker = linker;
    edit.preload(companion);
  }

  String name() {
    return companion.name();
  }

  FieldConstants fields() {
    if (fields == null) {
      fields = new FieldConstants(edit, companion, linker);
    }
    return fields;
  }

  /** Adds the method that can make any access of a site, and returns its name. */
  String addGeneralPath(UnsafeSite site, boolean isLinked) {
    Operation operation = site.operation();
    String name = operation.name() + "$" + edit.nextSiteIndex();
    String descriptor = site.use().accessorDescriptor();
    MethodVisitor code = companion.addMethod(name, descriptor);
    if (!isLinked) {
      callUnsafe(code, operation, descriptor, 0);
    } else if (edit.target().mode() == Mode.STRICT) {
      link(code, site, new Label());
    } else {
      Label start = new Label();
      Label full = new Label();
      Label hasHeadroom = new Label();
      // An allocation that fails throws OutOfMemoryError as its own answer.
      boolean allocates =
          operation.action() == Action.ALLOCATE || operation.action() == Action.REALLOCATE;
      code.visitTryCatchBlock(start, allocates ? hasHeadroom : full, full, FULL);
      if (allocates) {
        code.visitTryCatchBlock(hasHeadroom, full, full, "java/lang/StackOverflowError");
      }
      code.visitLabel(start);
      link(code, site, hasHeadroom);
      code.visitLabel(full);
      // The linked call may write a compressed frame, and ASM cannot mix those with expanded ones.
      code.visitFrame(F_SAME1, 0, null, 1, new Object[] {FULL});
      Code.loadParameters(code, descriptor, 0);
      retry(code, operation, descriptor);
    }
    code.visitMaxs(0, 0);
    return name;
  }

  private void link(MethodVisitor code, UnsafeSite site, Label hasHeadroom) {
    UnsafeUse use = site.use();
    if (!site.operation().action().isAccess()) {
      requireHeadroom(code);
    }
    code.visitLabel(hasHeadroom);
    SiteMessage message =
        new SiteMessage(
            use.descriptor(),
            edit.node().name,
            use.method().name,
            ClassEdit.lineOf(use.instruction()),
            edit.nextSiteIndex(),
            site.hasTypedBase());
    LinkedCall.write(code, linker, site.operation(), message);
  }

  /**
   * Linking needs stack and heap space, and the original call needed none. The runtime throws
   * before it touches memory, so Unsafe may make this one access. If it refuses, the error stands.
   */
  private void retry(MethodVisitor caller, Operation operation, String descriptor) {
    String name = "retry$" + operation.name();
    String withError = Code.withReceiver(FULL, descriptor);
    companion.call(name, withError).accept(caller);
    caller.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    if (!retried.add(operation)) {
      return;
    }
    MethodVisitor code = companion.addMethod(name, withError);
    Label start = new Label();
    Label refused = new Label();
    code.visitTryCatchBlock(start, refused, refused, "java/lang/UnsupportedOperationException");
    code.visitTryCatchBlock(start, refused, refused, "java/lang/LinkageError");
    code.visitLabel(start);
    callUnsafe(code, operation, withError, 1);
    Frames.target(code, refused, withError, "java/lang/Throwable");
    code.visitVarInsn(ALOAD, 0);
    code.visitInsn(ATHROW);
    code.visitMaxs(0, 0);
  }

  private static void callUnsafe(
      MethodVisitor code, Operation operation, String descriptor, int first) {
    Code.loadParameters(code, descriptor, first);
    code.visitMethodInsn(
        INVOKEVIRTUAL, UnsafeUse.UNSAFE, operation.name(), operation.descriptor(), false);
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
  }

  /** Adds a method that stands in for a member, and returns its name. */
  String addStandIn(String member, String descriptor) {
    String name = member + "$" + edit.nextSiteIndex();
    MethodVisitor code = companion.addMethod(name, descriptor);
    requireHeadroom(code);
    Code.loadParameters(code, descriptor, 0);
    LinkedCall.dynamic(code, linker, Requests.MEMBER, descriptor, member);
    Code.finish(code, descriptor);
    return name;
  }

  /**
   * A program's first {@code invokedynamic} initialises JDK classes before the runtime can check
   * the stack and the heap. Accesses need no such check, as they follow a call for an offset or an
   * address.
   */
  private void requireHeadroom(MethodVisitor caller) {
    if (firstLink == null) {
      firstLink = new Gate(edit, companion, "link", 0);
      LinkedCall.ask(firstLink.preparation(), linker, Requests.HEADROOM, "");
      firstLink.preparation().visitInsn(POP);
    }
    firstLink.require(caller);
  }

  /** Writes what depends on all of its sites. */
  void finish() {
    if (fields != null) {
      fields.finish();
    }
    if (firstLink != null) {
      firstLink.finish();
    }
  }
}
