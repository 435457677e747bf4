package io.github.fastfields.runtime.codegen;

import static io.github.fastfields.runtime.classfile.Opcodes.ALOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.ASTORE;
import static io.github.fastfields.runtime.classfile.Opcodes.DUP;
import static io.github.fastfields.runtime.classfile.Opcodes.I2L;
import static io.github.fastfields.runtime.classfile.Opcodes.IAND;
import static io.github.fastfields.runtime.classfile.Opcodes.IFEQ;
import static io.github.fastfields.runtime.classfile.Opcodes.IFNE;
import static io.github.fastfields.runtime.classfile.Opcodes.IFNONNULL;
import static io.github.fastfields.runtime.classfile.Opcodes.IFNULL;
import static io.github.fastfields.runtime.classfile.Opcodes.IF_ACMPNE;
import static io.github.fastfields.runtime.classfile.Opcodes.ILOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.INSTANCEOF;
import static io.github.fastfields.runtime.classfile.Opcodes.INVOKESTATIC;
import static io.github.fastfields.runtime.classfile.Opcodes.INVOKEVIRTUAL;
import static io.github.fastfields.runtime.classfile.Opcodes.L2I;
import static io.github.fastfields.runtime.classfile.Opcodes.LADD;
import static io.github.fastfields.runtime.classfile.Opcodes.LCMP;
import static io.github.fastfields.runtime.classfile.Opcodes.LLOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.LSHL;

import io.github.fastfields.runtime.abi.CallShape;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.classfile.HiddenClass;
import io.github.fastfields.runtime.classfile.MethodCode;
import io.github.fastfields.runtime.classfile.MethodCode.Label;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.FieldPlace;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Generates the code of a hot site: a chain of guards in plain bytecode, each with its handle as a
 * constant, and then the slow path. Where the offset is a constant, the JIT folds the chain away.
 *
 * <pre>{@code
 * if (offset == 12 && Node.class.isInstance(base)) return STATE.getVolatile(base);
 * if (base instanceof int[]) return INTS.getVolatile(base, (int) (offset - 16 >> 2));
 * return site.bits(unsafe, base, offset, first, second);
 * }</pre>
 */
public final class HotCode {
  /** A longer chain would be too large to inline, so its fields are chosen by a switch. */
  private static final int CHAIN_LIMIT = 8;

  private static final String SITE = SlowPath.class.getName().replace('.', '/');
  private static final String ENTRY = "run";
  private static final String TABLE = "table";

  private final SlowPath site;
  private final @Nullable FieldTable table;
  private final boolean checksBounds;
  private final CallShape shape;
  private final HiddenClass generated;

  private HotCode(SlowPath site, @Nullable FieldTable table, boolean checksBounds) {
    this.table = table;
    this.checksBounds = checksBounds;
    this.site = site;
    this.shape = site.operation.shape();
    this.generated = classFor(site.operation);
  }

  private static HiddenClass classFor(Operation operation) {
    return new HiddenClass(
        HotCode.class.getPackageName().replace('.', '/') + "/Hot$" + operation.name(),
        "java/lang/Object");
  }

  /**
   * The code for some routes.
   *
   * @param table where to look for what none of the routes serves
   * @param checksBounds whether to test array bounds, and not to wait for the JDK's exception
   */
  public static MethodHandle of(
      SlowPath site, List<HotRoute> routes, @Nullable FieldTable table, boolean checksBounds)
      throws ReflectiveOperationException {
    HotCode hot = new HotCode(site, table, checksBounds);
    hot.writeEntry(routes);
    return define(hot.generated, hot.shape);
  }

  /** Just the original call, on the caller's Unsafe. */
  public static MethodHandle original(Operation operation) throws ReflectiveOperationException {
    HiddenClass generated = classFor(operation);
    MethodCode code = generated.method(Modifier.STATIC, ENTRY, operation.shape().descriptor());
    OriginalCode.write(code.local(ALOAD, 0), OriginalCall.onUnsafe(operation));
    return define(generated, operation.shape());
  }

  private static MethodHandle define(HiddenClass generated, CallShape shape)
      throws ReflectiveOperationException {
    Lookup defined = generated.define(MethodHandles.lookup());
    return defined.findStatic(defined.lookupClass(), ENTRY, ShapeCode.typeOf(shape));
  }

  private void writeEntry(List<HotRoute> routes) {
    MethodCode code = generated.method(Modifier.STATIC, ENTRY, shape.descriptor());
    Label slow = new Label();
    code.local(ALOAD, 0).jump(IFNULL, slow);
    SortedMap<Integer, List<HotRoute>> fields = new TreeMap<>();
    for (HotRoute hot : routes) {
      Route route = hot.route();
      if (routes.size() > CHAIN_LIMIT && route.place instanceof FieldPlace) {
        List<HotRoute> atOffset = fields.getOrDefault((int) route.place.offset, new ArrayList<>());
        atOffset.add(hot);
        fields.put((int) route.place.offset, atOffset);
      } else {
        writeRoute(code, hot, slow);
      }
    }
    if (!fields.isEmpty()) {
      writeSwitch(code, fields, slow);
    }
    if (table == null) {
      writeSlowPath(code, slow);
    } else if (fields.isEmpty()) {
      writeTable(code.mark(slow), table);
    } else {
      writeRest(code, slow);
      writeTable(generated.method(Modifier.STATIC, TABLE, shape.descriptor()), table);
    }
  }

  private void writeRest(MethodCode code, Label missed) {
    if (table == null) {
      writeSlowPath(code, missed);
    } else {
      ShapeCode.loadAll(code.mark(missed), shape)
          .invoke(INVOKESTATIC, generated.name(), TABLE, shape.descriptor());
      ShapeCode.passOn(code, shape);
    }
  }

  private void writeTable(MethodCode code, FieldTable fields) {

    Label slow = new Label();
    code.local(ALOAD, 0).jump(IFNULL, slow).local(ALOAD, ShapeCode.BASE).jump(IFNULL, slow);
    for (Route pattern : fields.patterns()) {
      Label other = new Label();
      fields.writeLookUp(generated, code);
      code.op(DUP)
          .local(ASTORE, MethodCode.SCRATCH)
          .type(INSTANCEOF, AccessCode.handleTypeOf(pattern))
          .jump(IFEQ, other);
      int start = code.position();
      new AccessCode(generated, code, pattern).writeWithHandleIn(MethodCode.SCRATCH);
      code.catchAndJump(start, "java/lang/RuntimeException", slow);
      code.mark(other);
    }
    writeSlowPath(code, slow);
  }

  private void writeSwitch(MethodCode code, SortedMap<Integer, List<HotRoute>> fields, Label slow) {
    SortedMap<Integer, Label> cases = new TreeMap<>();
    for (int offset : fields.keySet()) {
      cases.put(offset, new Label());
    }
    code.local(LLOAD, ShapeCode.OFFSET).op(L2I).jumpByValue(cases, slow);
    for (Map.Entry<Integer, Label> entry : cases.entrySet()) {
      ShapeCode.loadAll(code.mark(entry.getValue()), shape)
          .invoke(INVOKESTATIC, generated.name(), "at" + entry.getKey(), shape.descriptor());
      ShapeCode.passOn(code, shape);
    }
    for (Map.Entry<Integer, List<HotRoute>> entry : fields.entrySet()) {
      MethodCode chain =
          generated.method(Modifier.STATIC, "at" + entry.getKey(), shape.descriptor());
      Label missed = new Label();
      for (HotRoute route : entry.getValue()) {
        writeRoute(chain, route, missed);
      }
      writeRest(chain, missed);
    }
  }

  private void writeSlowPath(MethodCode code, Label slow) {
    ShapeCode.loadAll(generated.push(code.mark(slow), site, SITE), shape)
        .invoke(INVOKEVIRTUAL, SITE, ShapeCode.methodName(shape), shape.descriptor());
    ShapeCode.passOn(code, shape);
  }

  private void writeRoute(MethodCode code, HotRoute hot, Label slow) {
    Route route = hot.route();
    OriginalCall lastResort = hot.lastResort();
    Label elsewhere = new Label();
    guardPlace(code, route.place, elsewhere);
    if (lastResort != null) {
      // What is permitted inside an array is not thereby permitted outside it.
      if (route.place instanceof ArrayPlace) {
        guardBounds(code, route, slow);
      } else if (route.place instanceof FieldPlace field && storesOnlyWhatFits(route)) {
        guardValues(code, field, slow);
      }
      LongAdder counter = hot.counter();
      if (counter != null) {
        String adder = "java/util/concurrent/atomic/LongAdder";
        generated.push(code, counter, adder).invoke(INVOKEVIRTUAL, adder, "increment", "()V");
      }
      OriginalCode.write(
          generated.push(code, lastResort.receiver(), lastResort.owner()), lastResort);
    } else {
      AccessCode access = new AccessCode(generated, code, route);
      if (checksBounds && route.place instanceof ArrayPlace) {
        guardBounds(code, route, slow);
      }
      // A later route may serve what is misaligned for this one.
      guardOffsetAndValue(code, route, access, elsewhere);
      int start = code.position();
      access.write();
      // Handles check bounds and types before they touch memory, so the slow path can start over.
      if (!(route.place instanceof FieldPlace) || route.stored == ValueType.REFERENCE) {
        code.catchAndJump(start, "java/lang/RuntimeException", slow);
      }
    }
    code.mark(elsewhere);
  }

  private void guardPlace(MethodCode code, Place place, Label elsewhere) {
    if (place.kind == Place.Kind.NATIVE) {
      code.local(ALOAD, ShapeCode.BASE).jump(IFNONNULL, elsewhere);
    } else if (place.kind == Place.Kind.ARRAY) {
      code.local(ALOAD, ShapeCode.BASE).type(INSTANCEOF, place.holder.descriptorString());
      code.jump(IFEQ, elsewhere);
    } else {
      code.local(LLOAD, ShapeCode.OFFSET).pushLong(place.offset).op(LCMP).jump(IFNE, elsewhere);
      if (place.kind == Place.Kind.UNKNOWN) {
        code.local(ALOAD, ShapeCode.BASE).jump(IFNULL, elsewhere);
      }
      generated.push(code, place.holder, "java/lang/Class").local(ALOAD, ShapeCode.BASE);
      if (place.kind == Place.Kind.STATIC_FIELD) {
        code.jump(IF_ACMPNE, elsewhere);
      } else if (place.kind == Place.Kind.UNKNOWN) {
        code.invoke(INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;");
        code.jump(IF_ACMPNE, elsewhere);
      } else {
        code.invoke(INVOKEVIRTUAL, "java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z");
        code.jump(IFEQ, elsewhere);
      }
    }
  }

  private static boolean storesOnlyWhatFits(Route route) {
    return route.operation.action().writes()
        && route.cause != null
        && !route.cause.breaksHeapSafety();
  }

  private void guardValues(MethodCode code, FieldPlace field, Label slow) {
    if (shape == CallShape.REFERENCE) {
      String type = FieldPlace.class.getName().replace('.', '/');
      generated.push(code, field, type);
      ShapeCode.load(code, shape, 2, 'L');
      ShapeCode.load(code, shape, 3, 'L');
      code.invoke(INVOKEVIRTUAL, type, "takes", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
      code.jump(IFEQ, slow);
    } else if (field.stored == ValueType.BOOLEAN) {
      requireClearBits(code, ShapeCode.FIRST_VALUE, 0xFE, slow);
    }
  }

  private void guardBounds(MethodCode code, Route route, Label slow) {
    String arrays = ArrayPlace.class.getName().replace('.', '/');
    generated
        .push(code, route.place, arrays)
        .local(ALOAD, ShapeCode.BASE)
        .local(LLOAD, ShapeCode.OFFSET);
    code.pushLong(ArrayPlace.sizeOf(route.operation.type()));
    code.invoke(INVOKEVIRTUAL, arrays, "contains", "(Ljava/lang/Object;JJ)Z").jump(IFEQ, slow);
  }

  private static void guardOffsetAndValue(
      MethodCode code, Route route, AccessCode access, Label slow) {
    Operation operation = route.operation;
    if (AccessCode.usesIndex(route)) {
      // One comparison shows that the offset is aligned and that its index fits an int.
      access.computeIndex();
      code.local(ILOAD, MethodCode.SCRATCH).op(I2L);
      if (AccessCode.shiftOf(route) > 0) {
        code.pushInt(AccessCode.shiftOf(route)).op(LSHL);
      }
      code.pushLong(route.place.offset).op(LADD);
      code.local(LLOAD, ShapeCode.OFFSET).op(LCMP).jump(IFNE, slow);
    } else if (!(route.place instanceof FieldPlace) && !operation.action().isPlain()) {
      requireClearBits(code, ShapeCode.OFFSET, operation.type().primitiveSize() - 1, slow);
    }
    if (route.stored == ValueType.BOOLEAN && operation.type() == ValueType.BYTE) {
      requireClearBits(code, ShapeCode.FIRST_VALUE, 0xFE, slow);
    }
  }

  private static void requireClearBits(MethodCode code, int slot, int mask, Label slow) {
    code.local(LLOAD, slot).op(L2I).pushInt(mask).op(IAND).jump(IFNE, slow);
  }
}
