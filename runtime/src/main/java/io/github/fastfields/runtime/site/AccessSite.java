package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.backend.PerClass;
import io.github.fastfields.runtime.backend.ValueClasses;
import io.github.fastfields.runtime.codegen.Bodies;
import io.github.fastfields.runtime.codegen.FieldTable;
import io.github.fastfields.runtime.codegen.HotCode;
import io.github.fastfields.runtime.codegen.HotRoute;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.FieldPlace;
import io.github.fastfields.runtime.place.Form;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import io.github.fastfields.runtime.site.LastResortGate.Admission;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * A site that reads or writes one value. It starts on the slow path, which looks up the route of
 * each access, and relinks to generated code for the routes that turn out hot. An access runs on
 * exactly one of the two, and a thread that sees an old target only takes the slow path again.
 */
public final class AccessSite extends LinkedSite {
  /** The routes in one site's code, which stays under the size that HotSpot compiles. */
  private static final int ROUTE_LIMIT = 384;

  /** The fields at one offset are tested in turn, and beyond this the table is faster. */
  private static final int SAME_OFFSET_LIMIT = 12;

  /** How many array accesses may fail by an exception before the site checks for them first. */
  private static final int TOLERATED_MISSES = 16;

  private static final int LONGEST_PATIENCE = 1 << 14;

  private static final Operation READ_REFERENCE =
      Objects.requireNonNull(
          Operation.find("getObjectVolatile", "(Ljava/lang/Object;J)Ljava/lang/Object;"));

  final MutableCallSite callSite;

  /** Generated code may name the classes that stay loaded as long as this loader does. */
  private final @Nullable ClassLoader lifetime;

  /** The hot routes that did not fit in the code. Their classes all outlive this site. */
  private final Set<Route> crowdedOut = ConcurrentHashMap.newKeySet(0);

  /** Guards the fields below. Nobody waits for it: a thread may hold a class loader's lock. */
  private final AtomicBoolean busy = new AtomicBoolean();

  private final List<HotRoute> routes = new ArrayList<>();
  private @Nullable FieldTable table;
  private @Nullable Probation onProbation;
  private boolean hasCode;
  private boolean meetsManyClasses;
  private volatile boolean hasArrayCode;

  /** Whether the generated code lacks something that the site has since taken on. */
  private boolean isStale;

  /** Relinking throws compiled code away, so each one waits twice as many calls as the last. */
  private int patience = 16;

  private int waited;
  private int arrayMisses;

  AccessSite(Operation operation, SiteMessage site, Class<?> companion)
      throws ReflectiveOperationException {
    super(operation, site, companion);
    this.lifetime = isShared() ? ClassLoader.getSystemClassLoader() : companion.getClassLoader();
    this.callSite = new MutableCallSite(slowPath());
    IllTypedHeap.watch(this);
  }

  @Override
  public long bits(Unsafe unsafe, @Nullable Object base, long offset, long first, long second) {
    require(unsafe);
    long stored = operation.action() == Action.COMPARE_AND_SWAP ? second : first;
    Route route = Place.of(base, offset).routeOf(operation, base, offset, stored, null, null);
    OriginalCall call = take(route, base, offset);
    return call == null
        ? Bodies.of(route).bits(base, offset, first, second, route.handle)
        : Bodies.of(call).bits(base, offset, first, second, call.receiver());
  }

  @Override
  public @Nullable Object reference(
      Unsafe unsafe,
      @Nullable Object base,
      long offset,
      @Nullable Object first,
      @Nullable Object second) {
    require(unsafe);
    Place place = Place.of(base, offset);
    Route route = place.routeOf(operation, base, offset, 0, first, second);
    boolean mayBeIllTyped = route.cause == Cause.ILL_TYPED || route.cause == Cause.FLAT_FIELD;
    if (mayBeIllTyped && operation.action() == Action.COMPARE_AND_SWAP) {
      // A comparison that fails stores nothing, so the types of its values do not matter.
      Route read = place.routeOf(READ_REFERENCE, base, offset, 0, null, null);
      Route ofStored = place.routeOf(operation, base, offset, 0, null, second);
      // Unlike a VarHandle, a call of Unsafe does not care what it compares with.
      if (ofStored.call != null
          || place.routeOf(operation, base, offset, 0, null, null).cause != null) {
        route = ofStored;
      } else if (read.cause == null
          && Bodies.of(read).reference(base, offset, null, null, read.handle) != first) {
        return null;
      }
    }
    OriginalCall call = take(route, base, offset);
    return call == null
        ? Bodies.of(route).reference(base, offset, first, second, route.handle)
        : Bodies.of(call).reference(base, offset, first, second, call.receiver());
  }

  /** Admits and records one access. Returns the call of Unsafe that makes it, if one does. */
  private @Nullable OriginalCall take(Route route, @Nullable Object base, long offset) {
    meet(route.place.subject);
    if (route.cause == null) {
      gate.note(route.place, base, offset);
      if (isHot(route)) {
        offer(new HotRoute(route, route.call, null), base);
      }
      return route.call;
    }
    Admission admitted =
        gate.admit(route.cause, route.place, base, offset, operation.type().primitiveSize());
    OriginalCall call = route.form == Form.UNSAFE ? admitted.call() : null;
    if (isHot(route) && admitted.forAnyCaller()) {
      offer(new HotRoute(route, call, admitted.counter()), null);
    }
    return call;
  }

  private boolean isHot(Route route) {
    if (isWatched()) {
      return false;
    } else if (!route.isUsual() && route.place instanceof ArrayPlace) {
      noteArrayMiss();
    }
    return route.warmUp();
  }

  private void offer(HotRoute hot, @Nullable Object base) {
    Route route = hot.route();
    Class<?> tabled = base != null && FieldTable.canHold(route) ? base.getClass() : null;
    // Code that named a class of a shorter-lived loader would keep that loader alive.
    boolean mayName = PerClass.outlives(route.place.holder, lifetime);
    if (tabled == null && (!mayName || crowdedOut.contains(route))) {
      overflow();
    } else if (busy.compareAndSet(false, true)) {
      try {
        if (mayName && (has(route) || hasSpaceFor(route))) {
          addToCode(hot);
        } else if (tabled != null) {
          addToTable(tabled, route, mayName);
        } else if (isStale) {
          relinkWhenDue();
        } else {
          crowdedOut.add(route);
        }
      } finally {
        busy.set(false);
      }
    }
  }

  private void noteArrayMiss() {
    if (!checksBounds() && busy.compareAndSet(false, true)) {
      try {
        if (++arrayMisses == TOLERATED_MISSES) {
          relink();
        }
      } finally {
        busy.set(false);
      }
    }
  }

  private boolean checksBounds() {
    return arrayMisses >= TOLERATED_MISSES;
  }

  private void addToCode(HotRoute hot) {
    if (!has(hot.route())) {
      routes.add(hot);
      if (hot.route().place instanceof ArrayPlace) {
        hasArrayCode = true;
      }
      isStale = true;
    }
    relinkWhenDue();
  }

  private void addToTable(Class<?> baseClass, Route route, boolean mayName) {
    overflow();
    if (table == null) {
      Headroom.require();
      table = new FieldTable(operation);
    }
    isStale |= table.add(baseClass, route);
    if (mayName && !meetsManyClasses && routes.size() < ROUTE_LIMIT) {
      // Most accesses would pass a whole chain of tests only to end at the table.
      meetsManyClasses = true;
      isStale = true;
      for (Iterator<HotRoute> each = routes.iterator(); each.hasNext(); ) {
        if (FieldTable.canHold(each.next().route())) {
          each.remove();
        }
      }
    }
    relinkWhenDue();
  }

  private void relinkWhenDue() {
    if (isStale && ++waited >= patience) {
      waited = 0;
      patience = Math.min(patience * 2, LONGEST_PATIENCE);
      relink();
    }
  }

  private boolean has(Route route) {
    for (HotRoute other : routes) {
      if (other.route() == route) {
        return true;
      }
    }
    return false;
  }

  private boolean hasSpaceFor(Route route) {
    if (meetsManyClasses && FieldTable.canHold(route)) {
      return false;
    }
    int atSameOffset = 0;
    for (HotRoute other : routes) {
      atSameOffset += other.route().place.offset == route.place.offset ? 1 : 0;
    }
    return routes.size() < ROUTE_LIMIT
        && (atSameOffset < SAME_OFFSET_LIMIT || !(route.place instanceof FieldPlace));
  }

  private void relink() {
    try {
      Headroom.require();
      MethodHandle code = HotCode.of(this, routes, table, checksBounds());
      // The first code comes before the site's callers are compiled.
      onProbation = hasCode ? new Probation(this, operation, code) : null;
      callSite.setTarget(onProbation == null ? code : onProbation.asTarget());
      hasCode = true;
      isStale = false;
      IllTypedHeap.check(this);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields cannot generate code for " + operation, e);
    } catch (VirtualMachineError outOfStackOrMemory) {
      // The original call needed neither. The slow path remains until the next attempt.
    }
  }

  /** Ends a probation, unless newer code has replaced it. */
  void install(Probation ended, MethodHandle code) {
    if (busy.compareAndSet(false, true)) {
      try {
        if (onProbation == ended) {
          Headroom.require();
          callSite.setTarget(code);
          onProbation = null;
          IllTypedHeap.check(this);
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("fastfields cannot generate code for " + operation, e);
      } catch (VirtualMachineError outOfStackOrMemory) {
        // The probation goes on.
      } finally {
        busy.set(false);
      }
    }
  }

  /** Replaces any code in which the JIT would trust the type of a field or an element. */
  void distrustTypes() throws ReflectiveOperationException {
    ValueType type = operation.type();
    if (environment.usesInternalUnsafe()
        || (type == ValueType.REFERENCE && ValueClasses.MAY_FLATTEN)) {
      // A field's offset is hidden from the JIT, but the guard of an array shows it the type.
      if (hasArrayCode
          && (type == ValueType.REFERENCE || type == ValueType.BOOLEAN)
          && !operation.action().isStore()) {
        callSite.setTarget(slowPath());
      }
    } else if (!operation.isNativeOnly()) {
      OriginalCall call = environment.lastResort(operation, Cause.ILL_TYPED, null);
      callSite.setTarget(call == null ? slowPath() : HotCode.original(call));
    }
  }

  private void overflow() {
    if (log != null) {
      log.overflow();
    }
  }
}
