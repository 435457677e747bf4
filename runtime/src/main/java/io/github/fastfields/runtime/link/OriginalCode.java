package io.github.fastfields.runtime.link;

import static io.github.fastfields.runtime.code.Opcodes.CHECKCAST;
import static io.github.fastfields.runtime.code.Opcodes.INVOKEVIRTUAL;

import io.github.fastfields.runtime.code.Code;
import io.github.fastfields.runtime.table.CallShape;
import io.github.fastfields.runtime.table.Operation;

/** Writes the original call of any operation, on the Unsafe that is on the stack. */
final class OriginalCode {
  static final String UNSAFE = "sun/misc/Unsafe";

  private OriginalCode() {}

  static void write(Code code, Operation operation) {
    CallShape shape = operation.shape();
    String descriptor = operation.descriptor();
    int lastReference = -1;
    int lastPrimitive = -1;
    int at = 1;
    for (; descriptor.charAt(at) != ')'; at++) {
      char type = descriptor.charAt(at);
      if (type == 'L') {
        lastReference = shape.parameters().indexOf('L', lastReference + 1);
        Shapes.load(code, shape, lastReference, type);
        int end = descriptor.indexOf(';', at);
        String name = descriptor.substring(at + 1, end);
        if (!name.equals("java/lang/Object")) {
          code.type(CHECKCAST, name);
        }
        at = end;
      } else {
        lastPrimitive = shape.parameters().indexOf('J', lastPrimitive + 1);
        Shapes.load(code, shape, lastPrimitive, type);
      }
    }
    code.invoke(INVOKEVIRTUAL, UNSAFE, operation.name(), descriptor);
    Shapes.returnValue(code, shape, descriptor.charAt(at + 1));
  }
}
