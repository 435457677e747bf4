package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Gate;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** The companion through which one class's sites reach the runtime. */
final class FastPaths {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String EXHAUSTED = "java/lang/VirtualMachineError";
  private static final String FIELD_AND_BASE = "(L" + FieldCall.FIELD + ";" + OBJECT;

  /** Cold sites stay on reflection, and never load the runtime. */
  private static final int CALLS_BEFORE_LINKING = 1000;

  private final Companion companion;
  private final Handle linker;
  private final Gate gate;
  private final Set<String> written = new HashSet<>();

  FastPaths(ClassEdit edit, String linker) {
    this.linker = new Handle(H_INVOKESTATIC, linker, "link", Requests.LINK, false);
    companion = edit.newPreloadedCompanion();
    gate = new Gate(edit, companion, "sites", CALLS_BEFORE_LINKING);
  }

  /** Takes the field and base, and leaves the value as {@link FieldCall#carrier}, or a miss. */
  MethodInsnNode tryRead(FieldCall call) {
    return attempt(call, FIELD_AND_BASE + ")" + call.carrier());
  }

  /** Takes the field, base and value, and leaves whether it has written. */
  MethodInsnNode tryWrite(FieldCall call) {
    return attempt(call, FIELD_AND_BASE + call.value() + ")Z");
  }

  /** Takes what {@link #tryRead} left, and leaves whether it is a miss. */
  MethodInsnNode isMiss(FieldCall call) {
    Type carrier = call.carrier();
    String descriptor = "(" + carrier + ")Z";
    if (written.add("isMiss" + descriptor)) {
      MethodVisitor code = companion.addMethod("isMiss", descriptor);
      Label hit = new Label();
      Code.loadParameters(code, descriptor, 0);
      pushMiss(code, carrier);
      if (carrier.getSort() == Type.LONG) {
        code.visitInsn(LCMP);
      }
      code.visitJumpInsn(carrier.getSort() == Type.LONG ? IFNE : IF_ACMPNE, hit);
      code.visitInsn(ICONST_1);
      code.visitInsn(IRETURN);
      Frames.target(code, hit, descriptor);
      code.visitInsn(ICONST_0);
      Code.finish(code, descriptor);
    }
    return companion.call("isMiss", descriptor);
  }

  /** Takes the field, the base and what {@link #tryRead} left, and leaves the value. */
  MethodInsnNode valueOf(FieldCall call) {
    Type value = call.value();
    String descriptor = FIELD_AND_BASE + call.carrier() + ")" + value;
    if (written.add(call.name())) {
      MethodVisitor code = companion.addMethod(call.name(), descriptor);
      code.visitVarInsn(call.carrier().getOpcode(ILOAD), 2);
      if (value.getSize() < call.carrier().getSize()) {
        code.visitInsn(L2I);
      }
      if (value.getSort() == Type.FLOAT) {
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "intBitsToFloat", "(I)F", false);
      } else if (value.getSort() == Type.DOUBLE) {
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "longBitsToDouble", "(J)D", false);
      }
      Code.finish(code, descriptor);
    }
    return companion.call(call.name(), descriptor);
  }

  void finish() {
    gate.finish();
  }

  /** A miss until the class's sites are warm, and also when the stack or the heap is full. */
  private MethodInsnNode attempt(FieldCall call, String descriptor) {
    String name = call.writes() ? call.name() : "try$" + call.name();
    if (written.add(name)) {
      MethodInsnNode linked = dynamic(call, descriptor);
      Type result = Type.getReturnType(descriptor);
      MethodVisitor code = companion.addMethod(name, descriptor);
      Label start = new Label();
      Label failed = new Label();
      Label miss = new Label();
      code.visitTryCatchBlock(start, failed, failed, EXHAUSTED);
      code.visitLabel(start);
      gate.test(code);
      code.visitJumpInsn(IFEQ, miss);
      Code.loadParameters(code, descriptor, 0);
      linked.accept(code);
      code.visitInsn(result.getOpcode(IRETURN));
      Frames.target(code, failed, descriptor, EXHAUSTED);
      code.visitInsn(POP);
      Frames.target(code, miss, descriptor);
      pushMiss(code, result);
      Code.finish(code, descriptor);
    }
    return companion.call(name, descriptor);
  }

  private MethodInsnNode dynamic(FieldCall call, String descriptor) {
    String name = "linked$" + call.name();
    Type result = Type.getReturnType(descriptor);
    MethodVisitor code = companion.addMethod(name, descriptor);
    Code.loadParameters(code, descriptor, 0);
    code.visitInvokeDynamicInsn(Requests.REFLECTION, descriptor, linker, call.name());
    Code.finish(code, descriptor);

    MethodVisitor linkAll = gate.preparation();
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      linkAll.visitInsn(Code.zeroOf(parameter));
    }
    companion.call(name, descriptor).accept(linkAll);
    linkAll.visitInsn(result.getSize() == 2 ? POP2 : POP);
    return companion.call(name, descriptor);
  }

  private void pushMiss(MethodVisitor code, Type result) {
    switch (result.getSort()) {
      case Type.BOOLEAN -> code.visitInsn(ICONST_0);
      case Type.LONG -> code.visitLdcInsn(Requests.MISSED_BITS);
      default -> code.visitLdcInsn(Type.getObjectType(companion.name()));
    }
  }
}
