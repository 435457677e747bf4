package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LLOAD;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.FieldPlace;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One site's view of the handles by class and offset, for more classes than generated code can test
 * in turn, and for those that it must not name. The sites of one value type share their rows, which
 * then stay in the processor's cache. A field has a position for each of reading, storing and
 * atomic updates. Where the access is a checked call of Unsafe, the field's type stands in for its
 * handle.
 */
public final class FieldTable {
  private static final int SIDES = 3;
  private static final Map<ValueType, ClassRows> BY_TYPE = new EnumMap<>(ValueType.class);

  static {
    for (ValueType type : ValueType.values()) {
      BY_TYPE.put(type, new ClassRows());
    }
  }

  private final Operation operation;
  private final ClassRows rows;
  private final int shift;

  /** Stand for the forms of route that this site has met. They name no class. */
  private final List<Route> patterns = new ArrayList<>();

  public FieldTable(Operation operation) {
    this.operation = operation;
    rows = Objects.requireNonNull(BY_TYPE.get(operation.type()));
    shift = Integer.numberOfTrailingZeros(ArrayPlace.sizeOf(operation.type()));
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
    Object entry = route.call == null ? route.handle : ((FieldPlace) route.place).type();
    rows.put(baseClass, (int) (route.place.offset >> shift) * SIDES + side(), entry);
    for (Route pattern : patterns) {
      if (pattern.form == route.form) {
        return false;
      }
    }
    return patterns.add(route.withoutField());
  }

  /** Writes code that pushes the handle for a base that is not null, or null if there is none. */
  void writeLookUp(HiddenClass owner, MethodCode code) {
    String type = FieldTable.class.getName().replace('.', '/');
    String rowsType = ClassRows.class.getName().replace('.', '/');
    owner.push(code, rows, rowsType).local(ALOAD, ShapeCode.BASE).local(LLOAD, ShapeCode.OFFSET);
    code.pushInt(shift).pushInt(side());
    String descriptor = "(L" + rowsType + ";Ljava/lang/Object;JII)Ljava/lang/Object;";
    code.invoke(INVOKESTATIC, type, "handleAt", descriptor);
  }

  /** Called by generated code. A misaligned offset is rotated far beyond what an int holds. */
  static @Nullable Object handleAt(ClassRows rows, Object base, long offset, int shift, int side) {
    long index = Long.rotateRight(offset, shift);
    return index == (int) index ? rows.find(base.getClass(), index * SIDES + side) : null;
  }

  private int side() {
    Action action = operation.action();
    return action.isAtomicUpdate() ? 2 : action.writes() ? 1 : 0;
  }

  List<Route> patterns() {
    return patterns;
  }
}
