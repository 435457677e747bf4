package io.github.fastfields.runtime.codegen;

import static io.github.fastfields.runtime.classfile.Opcodes.AALOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.ALOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.CHECKCAST;
import static io.github.fastfields.runtime.classfile.Opcodes.DUP;
import static io.github.fastfields.runtime.classfile.Opcodes.IALOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.IASTORE;
import static io.github.fastfields.runtime.classfile.Opcodes.ILOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.INEG;
import static io.github.fastfields.runtime.classfile.Opcodes.INVOKESTATIC;
import static io.github.fastfields.runtime.classfile.Opcodes.INVOKEVIRTUAL;
import static io.github.fastfields.runtime.classfile.Opcodes.IOR;
import static io.github.fastfields.runtime.classfile.Opcodes.ISTORE;
import static io.github.fastfields.runtime.classfile.Opcodes.IUSHR;
import static io.github.fastfields.runtime.classfile.Opcodes.L2I;
import static io.github.fastfields.runtime.classfile.Opcodes.LLOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.LSHR;
import static io.github.fastfields.runtime.classfile.Opcodes.LSUB;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.classfile.HiddenClass;
import io.github.fastfields.runtime.classfile.MethodCode;
import io.github.fastfields.runtime.memory.ForeignMemory;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.FieldPlace;
import io.github.fastfields.runtime.place.Form;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import java.util.Objects;

/** Writes the code that performs an access along a route and returns its result. */
public final class AccessCode {
  private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
  private static final String METHOD_HANDLE = "java/lang/invoke/MethodHandle";
  private static final String SEGMENT = "java/lang/foreign/MemorySegment";
  private static final String OBJECT = "Ljava/lang/Object;";

  /** The element types in the order of the JVM's array instructions. */
  private static final String ARRAY_INSTRUCTIONS = "IJFDLBCS";

  private static final int CONSTANT = -1;

  private final HiddenClass owner;
  private final MethodCode code;
  private final Route route;
  private final Action action;
  private final char stored;
  private int handleSlot = CONSTANT;

  public AccessCode(HiddenClass owner, MethodCode code, Route route) {
    this.owner = owner;
    this.code = code;
    this.route = route;
    this.action = route.operation.action();
    this.stored = route.stored.descriptor().charAt(0);
  }

  public static boolean usesIndex(Route route) {
    return route.form == Form.ELEMENT || route.form == Form.BYTE_VIEW;
  }

  static String handleTypeOf(Route route) {
    return route.form == Form.REFLECTIVE ? METHOD_HANDLE : VAR_HANDLE;
  }

  public static int shiftOf(Route route) {
    return ((ArrayPlace) route.place).shift();
  }

  /** Leaves the array index in the scratch local. It is cut to an int, so check it or know it. */
  public void computeIndex() {
    pushDistanceIntoArray();
    if (shiftOf(route) > 0) {
      code.pushInt(shiftOf(route)).op(LSHR);
    }
    code.op(L2I).local(ISTORE, MethodCode.SCRATCH);
  }

  /** The whole of a slow path's method. */
  public void writeWithHandleIn(int slot) {
    handleSlot = slot;
    if (usesIndex(route)) {
      computeIndex();
    }
    write();
  }

  /** The access itself, after the index has been computed. */
  public void write() {
    char result = action == Action.COMPARE_AND_SWAP ? 'Z' : action.isStore() ? 'V' : stored;
    if (route.form == Form.REFLECTIVE) {
      callGetterOrSetter();
    } else if (route.form == Form.ELEMENT && action.isPlain()) {
      useArrayInstruction();
    } else {
      pushHandle(VAR_HANDLE);
      String coordinates = pushCoordinates();
      pushValues();
      String type = "(" + coordinates + Operation.valuesAndResult(action, route.stored);
      // On Unsafe, C2 repeats a read whose field it cannot tell, so a loop on one sees a change.
      boolean repeats = action == Action.GET && route.form == Form.FIELD;
      code.invoke(INVOKEVIRTUAL, VAR_HANDLE, repeats ? "getOpaque" : action.handleMethod(), type);
    }
    if (result == 'B' && route.operation.type() == ValueType.BOOLEAN) {
      // (x | -x) >>> 31 is 1 for any byte but 0.
      code.op(DUP).op(INEG).op(IOR).pushInt(Integer.SIZE - 1).op(IUSHR);
    }
    ShapeCode.returnValue(code, route.operation.shape(), result);
  }

  private void callGetterOrSetter() {
    if (action == Action.GET_VOLATILE) {
      fence("fullFence");
    } else if (!action.isPlain()) {
      fence("releaseFence");
    }
    pushHandle(METHOD_HANDLE);
    code.local(ALOAD, ShapeCode.BASE);
    pushValues();
    String type = "(" + OBJECT + Operation.valuesAndResult(action, route.stored);
    code.invoke(INVOKEVIRTUAL, METHOD_HANDLE, "invokeExact", type);
    if (action == Action.GET_VOLATILE) {
      fence("acquireFence");
    } else if (action == Action.PUT_VOLATILE) {
      fence("fullFence");
    }
  }

  private void fence(String name) {
    code.invoke(INVOKESTATIC, VAR_HANDLE, name, "()V");
  }

  private void useArrayInstruction() {
    pushArray().local(ILOAD, MethodCode.SCRATCH);
    pushValues();
    int variant = ARRAY_INSTRUCTIONS.indexOf(stored == 'Z' ? 'B' : stored);
    code.op((action.writes() ? IASTORE : IALOAD) + variant);
  }

  /** Returns their descriptors. */
  private String pushCoordinates() {
    if (route.form == Form.NATIVE_SEGMENT) {
      owner.push(code, Objects.requireNonNull(ForeignMemory.segment()), SEGMENT);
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
    code.local(LLOAD, ShapeCode.OFFSET).pushLong(route.place.offset).op(LSUB);
  }
}
