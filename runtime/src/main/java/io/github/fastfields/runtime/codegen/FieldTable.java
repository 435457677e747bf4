package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LLOAD;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.place.FieldPlace;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;

/**
 * One site's use of {@link ClassRows}: for more classes than generated code can test in turn, and
 * for those that it must not name. Where the access is a checked call of Unsafe, the field's type
 * stands in for its handle.
 */
public final class FieldTable {
  private static final String ROWS = ClassRows.class.getName().replace('.', '/');
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String KEY = OBJECT + "JI";

  private final int bits;

  /** Stand for the forms of route that this site has met. They name no class. */
  private final List<Route> patterns = new ArrayList<>();

  public FieldTable(Operation operation) {
    bits = ClassRows.bitsOf(operation);
  }

  /** Whether a route needs nothing but its handle, whatever the value that is stored. */
  public static boolean canHold(Route route) {
    return route.cause == null
        && route.place instanceof FieldPlace field
        && field.kind == Place.Kind.INSTANCE_FIELD
        && field.holder != Class.class
        && field.stored == route.operation.type()
        && !field.isFlat();
  }

  /** Adds a route, and says whether the site's code must be made again. One thread at a time. */
  public boolean add(Class<?> baseClass, Route route) {
    Object handle = route.call == null ? route.handle : ((FieldPlace) route.place).type();
    ClassRows.put(baseClass, (int) route.place.offset, bits, handle);
    for (Route pattern : patterns) {
      if (pattern.form == route.form) {
        return false;
      }
    }
    return patterns.add(route.withoutField());
  }

  /** Writes the look-up and the access, for a base that is not null. It falls through on a miss. */
  void write(HiddenClass owner, MethodCode code, Label slow) {
    for (Route pattern : patterns) {
      Label other = new Label();
      Guards guards = new Guards(owner, code, pattern);
      AccessCode access = new AccessCode(owner, code, pattern, false);
      OriginalCall call = pattern.call;
      if (call == null) {
        pushKey(code).invoke(INVOKESTATIC, ROWS, "handleAt", "(" + KEY + ")" + OBJECT);
        code.op(DUP).local(ASTORE, MethodCode.SCRATCH);
        code.type(INSTANCEOF, AccessCode.handleTypeOf(pattern)).jump(IFEQ, other);
        Label handler = code.beginTry();
        access.writeWithHandleIn(MethodCode.SCRATCH);
        code.endTry(handler, slow);
      } else if (guards.storesReference()) {
        pushKey(code);
        guards.loadStored().invoke(INVOKESTATIC, ROWS, "takes", "(" + KEY + OBJECT + ")Z");
        code.jump(IFEQ, other);
        access.write(call);
      } else {
        pushKey(code).invoke(INVOKESTATIC, ROWS, "admits", "(" + KEY + ")Z").jump(IFEQ, other);
        access.write(call);
      }
      code.mark(other);
    }
  }

  private MethodCode pushKey(MethodCode code) {
    return code.local(ALOAD, ShapeCode.BASE).local(LLOAD, ShapeCode.OFFSET).pushInt(bits);
  }
}
