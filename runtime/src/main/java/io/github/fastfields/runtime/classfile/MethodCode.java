package io.github.fastfields.runtime.classfile;

import static io.github.fastfields.runtime.classfile.Opcodes.GOTO;
import static io.github.fastfields.runtime.classfile.Opcodes.ILOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.INVOKESTATIC;
import static io.github.fastfields.runtime.classfile.Opcodes.LDC2_W;
import static io.github.fastfields.runtime.classfile.Opcodes.LDC_W;
import static io.github.fastfields.runtime.classfile.Opcodes.LOOKUPSWITCH;
import static io.github.fastfields.runtime.classfile.Opcodes.POP;
import static io.github.fastfields.runtime.classfile.Opcodes.SIPUSH;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * One generated method. At every label the stack is empty and only the parameters are live, so all
 * stack map frames are alike. Jumps go forward.
 */
public final class MethodCode {
  /** The one local beyond the parameters. */
  public static final int SCRATCH = 10;

  private static final int MAX_STACK = 10;
  private static final int ICONST_0 = 3;
  private static final int ILOAD_0 = 26;
  private static final int SAME_FRAME = 251;
  private static final int SAME_FRAME_WITH_ONE_VALUE = 247;
  private static final int OBJECT_VALUE = 7;

  /** A place to jump to. */
  public static final class Label {
    /** Pairs of a jump's position and the position of the last two bytes of its distance. */
    private final List<int[]> jumps = new ArrayList<>();
  }

  private final ConstantPool pool;
  private final Bytes header;
  private final Bytes code = new Bytes();
  private final Bytes handlers = new Bytes();
  private final Bytes frames = new Bytes();
  private int frameCount;
  private int lastFrame = -1;

  MethodCode(ConstantPool pool, int access, String name, String descriptor) {
    this.pool = pool;
    this.header = new Bytes().u2(access).u2(pool.text(name)).u2(pool.text(descriptor));
  }

  public MethodCode op(int opcode) {
    code.u1(opcode);
    return this;
  }

  public MethodCode local(int opcode, int slot) {
    boolean hasShortForm = opcode < ILOAD_0 && slot < 4;
    return hasShortForm ? op(ILOAD_0 + (opcode - ILOAD) * 4 + slot) : op(opcode).op(slot);
  }

  public MethodCode pushInt(int value) {
    return value >= 0 && value <= 5 ? op(ICONST_0 + value) : withOperand(SIPUSH, value);
  }

  public MethodCode pushLong(long value) {
    return withOperand(LDC2_W, pool.number(value));
  }

  MethodCode pushConstant(int tag, String text) {
    return withOperand(LDC_W, pool.named(tag, text));
  }

  public MethodCode type(int opcode, String internalName) {
    return withOperand(opcode, pool.named(ConstantPool.CLASS, internalName));
  }

  public MethodCode field(int opcode, String owner, String name, String descriptor) {
    return withOperand(opcode, pool.member(ConstantPool.FIELD, owner, name, descriptor));
  }

  public MethodCode invoke(int opcode, String owner, String name, String descriptor) {
    return withOperand(opcode, pool.member(ConstantPool.METHOD, owner, name, descriptor));
  }

  public MethodCode invokeStaticOfInterface(String owner, String name, String descriptor) {
    int method = pool.member(ConstantPool.INTERFACE_METHOD, owner, name, descriptor);
    return withOperand(INVOKESTATIC, method);
  }

  private MethodCode withOperand(int opcode, int operand) {
    code.u1(opcode).u2(operand);
    return this;
  }

  public MethodCode jump(int opcode, Label target) {
    target.jumps.add(new int[] {position(), position() + 1});
    return withOperand(opcode, 0);
  }

  public void jumpByValue(SortedMap<Integer, Label> cases, Label otherwise) {
    int start = position();
    op(LOOKUPSWITCH);
    while (position() % 4 != 0) {
      op(0);
    }
    otherwise.jumps.add(new int[] {start, position() + 2});
    code.u4(0).u4(cases.size());
    for (Map.Entry<Integer, Label> entry : cases.entrySet()) {
      entry.getValue().jumps.add(new int[] {start, position() + 6});
      code.u4(entry.getKey()).u4(0);
    }
  }

  public MethodCode mark(Label label) {
    for (int[] jump : label.jumps) {
      code.patch2(jump[1], position() - jump[0]);
    }
    if (lastFrame != position()) {
      frame(SAME_FRAME);
    }
    return this;
  }

  public int position() {
    return code.size();
  }

  /**
   * Sends an exception of the code from {@code start} up to here, which has returned, to a label.
   */
  public void catchAndJump(int start, String exception, Label target) {
    int type = pool.named(ConstantPool.CLASS, exception);
    handlers.u2(start).u2(position()).u2(position()).u2(type);
    frame(SAME_FRAME_WITH_ONE_VALUE);
    frames.u1(OBJECT_VALUE).u2(type);
    op(POP).jump(GOTO, target);
  }

  private void frame(int kind) {
    frames.u1(kind).u2(position() - lastFrame - 1);
    lastFrame = position();
    frameCount++;
  }

  void writeTo(Bytes out) {
    Bytes body = new Bytes().u2(MAX_STACK).u2(SCRATCH + 1).u4(code.size()).append(code);
    body.u2(handlers.size() / 8).append(handlers);
    body.u2(1).u2(pool.text("StackMapTable")).u4(frames.size() + 2).u2(frameCount).append(frames);
    out.append(header).u2(1).u2(pool.text("Code")).u4(body.size()).append(body);
  }
}
