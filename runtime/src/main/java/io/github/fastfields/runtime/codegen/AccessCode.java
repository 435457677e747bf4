package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LSUB;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.FieldPlace;
import io.github.fastfields.runtime.place.Form;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import java.util.Objects;
import org.objectweb.asm.Type;

/** Writes the code that makes an access along a route and returns its result. */
final class AccessCode {
  private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
  private static final String METHOD_HANDLE = "java/lang/invoke/MethodHandle";
  private static final String SEGMENT = "java/lang/foreign/MemorySegment";
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final int CONSTANT = -1;

  private final HiddenClass owner;
  private final MethodCode code;
  private final Route route;
  private final Action action;
  private final char stored;
  private final boolean hasTypedBase;
  private int handleSlot = CONSTANT;

  /**
   * With {@code hasTypedBase}, other accesses may be moved past a plain one of an array or address.
   */
  AccessCode(HiddenClass owner, MethodCode code, Route route, boolean hasTypedBase) {
    this.owner = owner;
    this.code = code;
    this.route = route;
    this.action = route.operation.action();
    this.stored = route.stored.descriptor().charAt(0);
    this.hasTypedBase = hasTypedBase;
  }

  static boolean usesIndex(Route route) {
    return route.form == Form.ELEMENT
        || route.form == Form.INSTRUCTION
        || route.form == Form.BYTE_VIEW;
  }

  static String handleTypeOf(Route route) {
    return route.form == Form.REFLECTIVE ? METHOD_HANDLE : VAR_HANDLE;
  }

  /** Leaves the array index in the scratch local. It is cut to an int, so check it or know it. */
  void computeIndex() {
    pushDistanceIntoArray();
    int shift = ((ArrayPlace) route.place).shift();
    if (shift > 0) {
      code.pushInt(shift).op(LSHR);
    }
    code.op(L2I).local(ISTORE, MethodCode.SCRATCH);
  }

  /** The whole access, with a handle that is no constant. */
  void writeWithHandleIn(int slot) {
    handleSlot = slot;
    if (usesIndex(route)) {
      computeIndex();
    }
    write();
  }

  /** The access on supported API, after the index has been computed. */
  void write() {
    if (route.form == Form.REFLECTIVE || route.form == Form.INSTRUCTION) {
      writeBetweenFences();
    } else if (route.form == Form.ELEMENT && action == Action.PUT && hasTypedBase) {
      useArrayInstruction();
    } else {
      callVarHandle();
    }
    char result = action == Action.COMPARE_AND_SWAP ? 'Z' : action.isStore() ? 'V' : stored;
    if (result == 'B' && route.operation.type() == ValueType.BOOLEAN) {
      // (x | -x) >>> 31 is 1 for any byte but 0.
      code.op(DUP).op(INEG).op(IOR).pushInt(Integer.SIZE - 1).op(IUSHR);
    }
    ShapeCode.returnValue(code, route.operation.shape(), result);
  }

  /** The access as a call of Unsafe, on a base that has been tested. */
  void write(OriginalCall call) {
    boolean isField = route.place.kind != Place.Kind.ARRAY && route.place.kind != Place.Kind.NATIVE;
    // C2 may move the read of a reference in a typed array, which must stay behind our bounds
    // check.
    boolean fenced =
        !isField && action.isPlain() && (!hasTypedBase || (stored == 'L' && !action.writes()));
    if (isField) {
      Opaque.hideOffset(code);
    }
    if (fenced) {
      Opaque.writeFence(owner, code, call);
    }
    char result = OriginalCode.call(owner.push(code, call.receiver(), call.owner()), call);
    if (fenced && !hasTypedBase) {
      Opaque.writeFence(owner, code, call);
    }
    ShapeCode.returnValue(code, route.operation.shape(), result);
  }

  /**
   * A loop on a plain read of Unsafe sees a change, unless both base and offset are known to C2. It
   * would move a VarHandle's plain read of a field or element out of the loop, so those are opaque.
   * Views and segments have no such mode, and are calls of Unsafe themselves.
   */
  private void callVarHandle() {
    boolean hasOpaqueMode = route.form == Form.FIELD || route.form == Form.ELEMENT;
    boolean fenced = action.isPlain() && !hasOpaqueMode && !hasTypedBase;
    compilerFenceIf(fenced);
    pushHandle(VAR_HANDLE);
    String coordinates = pushCoordinates();
    pushValues();
    String mode = action.handleMethod() + (action.isPlain() && hasOpaqueMode ? "Opaque" : "");
    code.invoke(
        INVOKEVIRTUAL,
        VAR_HANDLE,
        mode,
        "(" + coordinates + Operation.valuesAndResult(action, route.stored));
    compilerFenceIf(fenced);
  }

  private void writeBetweenFences() {
    if (action.isPlain()) {
      Opaque.writeFence(code);
    } else {
      fence(action == Action.GET_VOLATILE ? "fullFence" : "releaseFence");
    }
    if (route.form == Form.INSTRUCTION) {
      useArrayInstruction();
    } else {
      pushHandle(METHOD_HANDLE);
      code.local(ALOAD, ShapeCode.BASE);
      pushValues();
      String type = "(" + OBJECT + Operation.valuesAndResult(action, route.stored);
      code.invoke(INVOKEVIRTUAL, METHOD_HANDLE, "invokeExact", type);
    }
    if (action == Action.GET_VOLATILE || action == Action.PUT_VOLATILE) {
      fence(action == Action.GET_VOLATILE ? "acquireFence" : "fullFence");
    } else {
      Opaque.writeFence(code);
    }
  }

  private void fence(String name) {
    code.invoke(INVOKESTATIC, VAR_HANDLE, name, "()V");
  }

  private void compilerFenceIf(boolean needed) {
    if (needed) {
      Opaque.writeFence(code);
    }
  }

  private void useArrayInstruction() {
    pushArray().local(ILOAD, MethodCode.SCRATCH);
    pushValues();
    code.op(Type.getType(route.stored.descriptor()).getOpcode(action.writes() ? IASTORE : IALOAD));
  }

  /** Returns their descriptors. */
  private String pushCoordinates() {
    if (route.form == Form.NATIVE_SEGMENT) {
      owner.push(
          code, Objects.requireNonNull(Environment.current().foreign().allMemory()), SEGMENT);
      code.local(LLOAD, ShapeCode.OFFSET);
      return "L" + SEGMENT + ";J";
    }
    if (route.form == Form.HEAP_SEGMENT) {
      String type = "(" + route.place.holder.descriptorString() + ")L" + SEGMENT + ";";
      pushArray().invokeStaticOfInterface(SEGMENT, "ofArray", type);
      pushDistanceIntoArray();
      return "L" + SEGMENT + ";J";
    }
    if (usesIndex(route)) {
      code.local(ALOAD, ShapeCode.BASE).local(ILOAD, MethodCode.SCRATCH);
      return OBJECT + "I";
    }
    if (route.place.kind == Place.Kind.STATIC_FIELD) {
      return "";
    }
    code.local(ALOAD, ShapeCode.BASE);
    return OBJECT;
  }

  private void pushValues() {
    for (int value = 0; value < action.operands(); value++) {
      ShapeCode.load(code, route.operation.shape(), 2 + value, stored);
    }
  }

  private void pushHandle(String type) {
    if (handleSlot == CONSTANT && route.place instanceof FieldPlace field && field.isFoldable()) {
      // The JIT takes no array's element for a constant.
      owner
          .push(code, new Object[] {route.handle}, "java/lang/Object")
          .type(CHECKCAST, "[" + OBJECT);
      code.pushInt(0).op(AALOAD).type(CHECKCAST, type);
    } else if (handleSlot == CONSTANT) {
      owner.push(code, route.handle, type);
    } else {
      code.local(ALOAD, handleSlot).type(CHECKCAST, type);
    }
  }

  private MethodCode pushArray() {
    return code.local(ALOAD, ShapeCode.BASE).type(CHECKCAST, route.place.holder.descriptorString());
  }

  private void pushDistanceIntoArray() {
    code.local(LLOAD, ShapeCode.OFFSET).pushConstant(route.place.offset).op(LSUB);
  }
}
