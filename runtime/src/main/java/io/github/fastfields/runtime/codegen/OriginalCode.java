package io.github.fastfields.runtime.codegen;

import static io.github.fastfields.runtime.classfile.Opcodes.CHECKCAST;
import static io.github.fastfields.runtime.classfile.Opcodes.INVOKEVIRTUAL;

import io.github.fastfields.runtime.abi.CallShape;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.classfile.MethodCode;

/** Writes the original call of any operation, on the receiver that is on the stack. */
public final class OriginalCode {
  private OriginalCode() {}

  public static void write(MethodCode code, OriginalCall call) {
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
      }
    }
    code.invoke(INVOKEVIRTUAL, call.owner(), call.name(), descriptor);
    ShapeCode.returnValue(code, shape, descriptor.charAt(at + 1));
  }
}
