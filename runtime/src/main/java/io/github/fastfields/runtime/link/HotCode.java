package io.github.fastfields.runtime.link;

import static io.github.fastfields.runtime.code.Opcodes.ALOAD;
import static io.github.fastfields.runtime.code.Opcodes.I2L;
import static io.github.fastfields.runtime.code.Opcodes.IAND;
import static io.github.fastfields.runtime.code.Opcodes.IFEQ;
import static io.github.fastfields.runtime.code.Opcodes.IFNE;
import static io.github.fastfields.runtime.code.Opcodes.IFNONNULL;
import static io.github.fastfields.runtime.code.Opcodes.IFNULL;
import static io.github.fastfields.runtime.code.Opcodes.IF_ACMPNE;
import static io.github.fastfields.runtime.code.Opcodes.ILOAD;
import static io.github.fastfields.runtime.code.Opcodes.INSTANCEOF;
import static io.github.fastfields.runtime.code.Opcodes.INVOKESTATIC;
import static io.github.fastfields.runtime.code.Opcodes.INVOKEVIRTUAL;
import static io.github.fastfields.runtime.code.Opcodes.L2I;
import static io.github.fastfields.runtime.code.Opcodes.LADD;
import static io.github.fastfields.runtime.code.Opcodes.LCMP;
import static io.github.fastfields.runtime.code.Opcodes.LLOAD;
import static io.github.fastfields.runtime.code.Opcodes.LSHL;

import io.github.fastfields.runtime.code.Code;
import io.github.fastfields.runtime.code.Code.Label;
import io.github.fastfields.runtime.code.HiddenClass;
import io.github.fastfields.runtime.table.CallShape;
import io.github.fastfields.runtime.table.Operation;
import io.github.fastfields.runtime.table.ValueType;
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
final class HotCode {
  /** A longer chain would be too large to inline, so its fields are chosen by a switch. */
  private static final int CHAIN_LIMIT = 8;

  private static final String SITE = Site.class.getName().replace('.', '/');
  private static final String ENTRY = "run";

  private final AccessSite site;
  private final CallShape shape;
  private final HiddenClass generated;

  private HotCode(AccessSite site) {
    this.site = site;
    this.shape = site.operation.shape();
    this.generated = classFor(site.operation);
  }

  private static HiddenClass classFor(Operation operation) {
    return new HiddenClass(SITE + "$" + operation.name(), "java/lang/Object");
  }

  static MethodHandle of(AccessSite site, List<Route> routes) throws ReflectiveOperationException {
    HotCode hot = new HotCode(site);
    hot.writeEntry(routes);
    return define(hot.generated, hot.shape);
  }

  /** Just the original call, on the caller's Unsafe. */
  static MethodHandle original(Operation operation) throws ReflectiveOperationException {
    HiddenClass generated = classFor(operation);
    Code code = generated.method(Modifier.STATIC, ENTRY, operation.shape().descriptor());
    OriginalCode.write(code.local(ALOAD, 0), operation);
    return define(generated, operation.shape());
  }

  private static MethodHandle define(HiddenClass generated, CallShape shape)
      throws ReflectiveOperationException {
    Lookup defined = generated.define(MethodHandles.lookup());
    return defined.findStatic(defined.lookupClass(), ENTRY, Shapes.typeOf(shape));
  }

  private void writeEntry(List<Route> routes) {
    Code code = generated.method(Modifier.STATIC, ENTRY, shape.descriptor());
    Label slow = new Label();
    code.local(ALOAD, 0).jump(IFNULL, slow);
    SortedMap<Integer, List<Route>> fields = new TreeMap<>();
    for (Route route : routes) {
      if (routes.size() > CHAIN_LIMIT && route.place instanceof FieldPlace) {
        List<Route> atOffset = fields.getOrDefault((int) route.place.offset, new ArrayList<>());
        atOffset.add(route);
        fields.put((int) route.place.offset, atOffset);
      } else {
        writeRoute(code, route, slow);
      }
    }
    if (!fields.isEmpty()) {
      writeSwitch(code, fields, slow);
    }
    writeSlowPath(code, slow);
  }

  private void writeSwitch(Code code, SortedMap<Integer, List<Route>> fields, Label slow) {
    SortedMap<Integer, Label> cases = new TreeMap<>();
    for (int offset : fields.keySet()) {
      cases.put(offset, new Label());
    }
    code.local(LLOAD, Shapes.OFFSET).op(L2I).jumpByValue(cases, slow);
    for (Map.Entry<Integer, Label> entry : cases.entrySet()) {
      Shapes.loadAll(code.mark(entry.getValue()), shape)
          .invoke(INVOKESTATIC, generated.name(), "at" + entry.getKey(), shape.descriptor());
      Shapes.passOn(code, shape);
    }
    for (Map.Entry<Integer, List<Route>> entry : fields.entrySet()) {
      Code chain = generated.method(Modifier.STATIC, "at" + entry.getKey(), shape.descriptor());
      Label missed = new Label();
      for (Route route : entry.getValue()) {
        writeRoute(chain, route, missed);
      }
      writeSlowPath(chain, missed);
    }
  }

  private void writeSlowPath(Code code, Label slow) {
    Shapes.loadAll(generated.push(code.mark(slow), site, SITE), shape)
        .invoke(INVOKEVIRTUAL, SITE, Shapes.methodName(shape), shape.descriptor());
    Shapes.passOn(code, shape);
  }

  private void writeRoute(Code code, Route route, Label slow) {
    Label elsewhere = new Label();
    guardPlace(code, route.place, elsewhere);
    if (route.cause != null) {
      LongAdder counter = site.counterOf(route.cause, route.place.subject);
      if (counter != null) {
        String adder = "java/util/concurrent/atomic/LongAdder";
        generated.push(code, counter, adder).invoke(INVOKEVIRTUAL, adder, "increment", "()V");
      }
      OriginalCode.write(generated.push(code, route.handle, OriginalCode.UNSAFE), route.operation);
    } else {
      AccessCode access = new AccessCode(generated, code, route);
      if (site.checksBounds() && route.place instanceof ArrayPlace) {
        guardBounds(code, route, slow);
      }
      guardOffsetAndValue(code, route, access, slow);
      int start = code.position();
      access.write();
      // Handles check bounds and types before they touch memory, so the slow path can start over.
      if (!(route.place instanceof FieldPlace) || route.stored == ValueType.REFERENCE) {
        code.catchAndJump(start, "java/lang/RuntimeException", slow);
      }
    }
    code.mark(elsewhere);
  }

  private void guardPlace(Code code, Place place, Label elsewhere) {
    if (place.kind == Place.Kind.NATIVE) {
      code.local(ALOAD, Shapes.BASE).jump(IFNONNULL, elsewhere);
    } else if (place.kind == Place.Kind.ARRAY) {
      code.local(ALOAD, Shapes.BASE).type(INSTANCEOF, place.holder.descriptorString());
      code.jump(IFEQ, elsewhere);
    } else {
      code.local(LLOAD, Shapes.OFFSET).pushLong(place.offset).op(LCMP).jump(IFNE, elsewhere);
      generated.push(code, place.holder, "java/lang/Class").local(ALOAD, Shapes.BASE);
      if (place.kind == Place.Kind.STATIC_FIELD) {
        code.jump(IF_ACMPNE, elsewhere);
      } else {
        code.invoke(INVOKEVIRTUAL, "java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z");
        code.jump(IFEQ, elsewhere);
      }
    }
  }

  private void guardBounds(Code code, Route route, Label slow) {
    String arrays = ArrayPlace.class.getName().replace('.', '/');
    generated.push(code, route.place, arrays).local(ALOAD, Shapes.BASE).local(LLOAD, Shapes.OFFSET);
    code.pushLong(ArrayPlace.sizeOf(route.operation.type()));
    code.invoke(INVOKEVIRTUAL, arrays, "contains", "(Ljava/lang/Object;JJ)Z").jump(IFEQ, slow);
  }

  private static void guardOffsetAndValue(Code code, Route route, AccessCode access, Label slow) {
    Operation operation = route.operation;
    if (AccessCode.usesIndex(route)) {
      // One comparison shows that the offset is aligned and that its index fits an int.
      access.computeIndex();
      code.local(ILOAD, Code.SCRATCH).op(I2L);
      if (AccessCode.shiftOf(route) > 0) {
        code.pushInt(AccessCode.shiftOf(route)).op(LSHL);
      }
      code.pushLong(route.place.offset).op(LADD);
      code.local(LLOAD, Shapes.OFFSET).op(LCMP).jump(IFNE, slow);
    } else if (!(route.place instanceof FieldPlace) && !operation.action().isPlain()) {
      requireClearBits(code, Shapes.OFFSET, operation.type().primitiveSize() - 1, slow);
    }
    if (route.stored == ValueType.BOOLEAN && operation.type() == ValueType.BYTE) {
      requireClearBits(code, Shapes.FIRST_VALUE, 0xFE, slow);
    }
  }

  private static void requireClearBits(Code code, int slot, int mask, Label slow) {
    code.local(LLOAD, slot).op(L2I).pushInt(mask).op(IAND).jump(IFNE, slow);
  }
}
