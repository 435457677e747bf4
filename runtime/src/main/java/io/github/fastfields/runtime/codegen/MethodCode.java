package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;

import java.util.SortedMap;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * One generated method, in calls that chain. At every label the stack is empty and only the
 * parameters are live, so all stack map frames are alike, and ASM need not compute them.
 */
public final class MethodCode {
  /** The one local beyond the parameters. */
  static final int SCRATCH = 10;

  private static final int MAX_STACK = 10;

  private final MethodVisitor code;

  MethodCode(MethodVisitor code) {
    this.code = code;
    code.visitMaxs(MAX_STACK, SCRATCH + 1);
  }

  public MethodCode op(int opcode) {
    code.visitInsn(opcode);
    return this;
  }

  public MethodCode local(int opcode, int slot) {
    code.visitVarInsn(opcode, slot);
    return this;
  }

  public MethodCode pushInt(int value) {
    return value >= 0 && value <= 5 ? op(ICONST_0 + value) : pushConstant(value);
  }

  public MethodCode pushConstant(Object value) {
    code.visitLdcInsn(value);
    return this;
  }

  MethodCode type(int opcode, String internalName) {
    code.visitTypeInsn(opcode, internalName);
    return this;
  }

  MethodCode field(int opcode, String owner, String name, String descriptor) {
    code.visitFieldInsn(opcode, owner, name, descriptor);
    return this;
  }

  public MethodCode invoke(int opcode, String owner, String name, String descriptor) {
    code.visitMethodInsn(opcode, owner, name, descriptor, false);
    return this;
  }

  void invokeStaticOfInterface(String owner, String name, String descriptor) {
    code.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, true);
  }

  public MethodCode jump(int opcode, Label target) {
    code.visitJumpInsn(opcode, target);
    return this;
  }

  public void jumpByValue(SortedMap<Integer, Label> cases, Label otherwise) {
    int[] keys = new int[cases.size()];
    int next = 0;
    for (int key : cases.keySet()) {
      keys[next++] = key;
    }
    code.visitLookupSwitchInsn(otherwise, keys, cases.values().toArray(new Label[0]));
  }

  public MethodCode mark(Label label) {
    code.visitLabel(label);
    code.visitFrame(F_SAME, 0, null, 0, null);
    return this;
  }

  /** Begins code that ends by returning. Pass the result to {@link #endTry}. */
  Label beginTry() {
    Label start = new Label();
    Label handler = new Label();
    code.visitTryCatchBlock(start, handler, handler, "java/lang/RuntimeException");
    code.visitLabel(start);
    return handler;
  }

  /** Casts the top of the stack. After the next return, pass the result to {@link #endTry}. */
  Label tryCast(String type) {
    Label start = new Label();
    Label end = new Label();
    Label handler = new Label();
    code.visitTryCatchBlock(start, end, handler, "java/lang/RuntimeException");
    code.visitLabel(start);
    code.visitTypeInsn(CHECKCAST, type);
    code.visitLabel(end);
    return handler;
  }

  /** Sends a RuntimeException of that code to a label. */
  void endTry(Label handler, Label target) {
    code.visitLabel(handler);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {"java/lang/RuntimeException"});
    op(POP).jump(GOTO, target);
  }
}
