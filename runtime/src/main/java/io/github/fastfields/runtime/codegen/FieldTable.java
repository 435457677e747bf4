package io.github.fastfields.runtime.codegen;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.Backend;
import io.github.fastfields.runtime.place.Form;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One site's handles by class and offset, for more classes than generated code can test in turn,
 * and for those that it must not name. A class keeps its own row, which is made of JDK types only,
 * so the table keeps no loader alive.
 */
public final class FieldTable extends ClassValue<AtomicReference<@Nullable Object[]>> {
  private final int shift;

  /** Stand for the forms of route that have handles here. They name no class. */
  private final List<Route> patterns = new ArrayList<>();

  public FieldTable(Operation operation) {
    shift = Integer.numberOfTrailingZeros(Backend.CURRENT.sizeOf(operation.type()));
  }

  @Override
  protected AtomicReference<@Nullable Object[]> computeValue(Class<?> type) {
    return new AtomicReference<>(new Object[0]);
  }

  /** Whether a route needs nothing but its handle, whatever the value that is stored. */
  public static boolean canHold(Route route) {
    return (route.form == Form.FIELD || route.form == Form.REFLECTIVE)
        && route.place.kind == Place.Kind.INSTANCE_FIELD
        && route.place.holder != Class.class
        && route.stored == route.operation.type();
  }

  /** Called by generated code. A misaligned offset is rotated far beyond the row's end. */
  public @Nullable Object handleAt(Object base, long offset) {
    @Nullable Object[] row = get(base.getClass()).getPlain();
    long index = Long.rotateRight(offset, shift);
    return index >= 0 && index < row.length ? row[(int) index] : null;
  }

  /** Adds a route, and says whether the site's code must be made again. One thread at a time. */
  public boolean add(Class<?> baseClass, Route route) {
    AtomicReference<@Nullable Object[]> holder = get(baseClass);
    int index = (int) (route.place.offset >> shift);
    @Nullable Object[] row = holder.get();
    if (index >= row.length) {
      row = Arrays.copyOf(row, index + 1 + index / 4);
    }
    row[index] = route.handle;
    holder.set(row);
    for (Route pattern : patterns) {
      if (pattern.form == route.form) {
        return false;
      }
    }
    return patterns.add(route.withoutField());
  }

  List<Route> patterns() {
    return patterns;
  }
}
