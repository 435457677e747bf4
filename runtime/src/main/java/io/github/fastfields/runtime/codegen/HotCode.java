package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.runtime.abi.CallShape;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.host.Cause;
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
import org.objectweb.asm.Label;

/**
 * Generates the code of a hot site: a chain of guards in plain bytecode, each with its access, and
 * then the slow path. Where the offset is a constant, the JIT folds the chain away.
 *
 * <pre>{@code
 * if (offset == 12 && Node.class.isInstance(base)) return STATE.getVolatile(base);
 * if (base instanceof int[]) return INTS.getVolatile(base, (int) (offset - 16 >> 2));
 * return site.bits(unsafe, base, offset, first, second);
 * }</pre>
 *
 * <p>Under the agent the guards also test bounds and types, and the access is a call of Unsafe.
 */
public final class HotCode {
  /** A longer chain would be too large to inline, so its fields are chosen by a switch. */
  private static final int CHAIN_LIMIT = 8;

  /** Code for so few routes must not use up the JIT's budget for inlining in its caller. */
  private static final int INLINED_LIMIT = 2;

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
   * @param table where to look for what is at none of the routes' places
   * @param checksBounds whether to test array bounds, and not to wait for the JDK's exception
   */
  public static MethodHandle of(
      SlowPath site, List<HotRoute> routes, @Nullable FieldTable table, boolean checksBounds)
      throws ReflectiveOperationException {
    HotCode hot = new HotCode(site, table, checksBounds);
    hot.writeEntry(routes);
    return define(hot.generated, hot.shape);
  }

  /** Just a call of Unsafe, with no guards. */
  public static MethodHandle original(OriginalCall call) throws ReflectiveOperationException {
    Operation operation = call.operation();
    HiddenClass generated = classFor(operation);
    MethodCode code = generated.method(Modifier.STATIC, ENTRY, operation.shape().descriptor());
    code.local(ALOAD, 0);
    if (call.isInternal()) {
      // This throws for a null Unsafe, as the caller's call did.
      code.invoke(INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;").op(POP);
      generated.push(code, call.receiver(), call.owner());
    }
    OriginalCode.write(code, call);
    return define(generated, operation.shape());
  }

  private static MethodHandle define(HiddenClass generated, CallShape shape)
      throws ReflectiveOperationException {
    Lookup defined = generated.define(MethodHandles.lookup());
    return defined.findStatic(defined.lookupClass(), ENTRY, ShapeCode.typeOf(shape));
  }

  private void writeEntry(List<HotRoute> routes) {
    Environment environment = Environment.current();
    InternalBackend internal = environment.hasAgent ? environment.internal : null;
    MethodCode code =
        internal != null && routes.size() <= INLINED_LIMIT
            ? generated.inlinedMethod(internal, ENTRY, shape.descriptor())
            : generated.method(Modifier.STATIC, ENTRY, shape.descriptor());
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
    fields.write(generated, code, slow);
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
    Guards guards = new Guards(generated, code, route);
    AccessCode access = new AccessCode(generated, code, route, site.hasTypedBase);
    OriginalCall call = hot.call();
    Label elsewhere = new Label();
    Label failedCast = null;
    if (site.hasTypedBase && route.place.kind == Place.Kind.ARRAY) {
      failedCast = guards.requireDeclaredArray(elsewhere);
    } else {
      guards.requirePlace(elsewhere);
    }
    // What is permitted inside an array is not thereby permitted outside it.
    if (call != null || checksBounds) {
      guards.requireBounds(slow);
    }
    // A later route may suit what is misaligned for this one.
    if (AccessCode.usesIndex(route)) {
      access.computeIndex();
      guards.requireIndex(elsewhere);
    } else if (route.cause == null || route.cause == Cause.NATIVE_ACCESS_NOT_ENABLED) {
      guards.requireAlignment(elsewhere);
    }
    if (route.cause == null || !route.cause.breaksHeapSafety()) {
      guards.requireBooleans(slow);
      if (call != null) {
        guards.requireStoredType(slow);
      }
    }
    count(code, hot.counter());
    if (call != null) {
      access.write(call);
    } else if (route.place instanceof FieldPlace && route.stored != ValueType.REFERENCE) {
      access.write();
    } else {
      // Handles check bounds and types before they touch memory, so the slow path can start over.
      Label handler = code.beginTry();
      access.write();
      code.endTry(handler, slow);
    }
    if (failedCast != null) {
      code.endTry(failedCast, elsewhere);
    }
    code.mark(elsewhere);
  }

  private void count(MethodCode code, @Nullable LongAdder counter) {
    if (counter != null) {
      String adder = "java/util/concurrent/atomic/LongAdder";
      generated.push(code, counter, adder).invoke(INVOKEVIRTUAL, adder, "increment", "()V");
    }
  }
}
