package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import io.github.fastfields.runtime.abi.CallShape;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.OriginalCall;
import org.objectweb.asm.Type;

/** Writes the original call of any operation, on the receiver that is on the stack. */
final class OriginalCode {
  private OriginalCode() {}

  /** The call, and the return of its result. */
  static void write(MethodCode code, OriginalCall call) {
    ShapeCode.returnValue(code, call.operation().shape(), call(code, call));
  }

  /** Leaves the result on the stack, and returns the letter of its type. */
  static char call(MethodCode code, OriginalCall call) {
    Operation operation = call.operation();
    CallShape shape = operation.shape();
    String descriptor = operation.descriptor();
    int lastReference = -1;
    int lastPrimitive = -1;
    int at = 1;
    for (; descriptor.charAt(at) != ')'; at++) {
      char type = descriptor.charAt(at);
      if (type == 'L') {
        lastReference = shape.parameters().indexOf('L', lastReference + 1);
        ShapeCode.load(code, shape, lastReference, type);
        int end = descriptor.indexOf(';', at);
        String name = descriptor.substring(at + 1, end);
        if (!name.equals("java/lang/Object")) {
          code.type(CHECKCAST, name);
        }
        at = end;
      } else {
        lastPrimitive = shape.parameters().indexOf('J', lastPrimitive + 1);
        ShapeCode.load(code, shape, lastPrimitive, type);
        if (call.takesType()) {
          code.pushConstant(Type.getType(Object.class));
        }
      }
    }
    String called = call.takesType() ? descriptor.replace(";J", ";JLjava/lang/Class;") : descriptor;
    code.invoke(INVOKEVIRTUAL, call.owner(), call.name(), called);
    return descriptor.charAt(at + 1);
  }
}
