package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.ValueClasses;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.memory.Booleans;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arrays of one primitive type, or all arrays of references. */
public final class ArrayPlace extends Place {
  private static final int REFERENCE_SIZE = Environment.current().backend.referenceSize();

  private static final ArrayPlace[] PRIMITIVES = {
    new ArrayPlace(ValueType.BYTE),
    new ArrayPlace(ValueType.LONG),
    new ArrayPlace(ValueType.INT),
    new ArrayPlace(ValueType.CHAR),
    new ArrayPlace(ValueType.SHORT),
    new ArrayPlace(ValueType.FLOAT),
    new ArrayPlace(ValueType.DOUBLE),
    new ArrayPlace(ValueType.BOOLEAN)
  };
  private static final ArrayPlace REFERENCES = new ArrayPlace(ValueType.REFERENCE);

  public static final long FIRST_BYTE = PRIMITIVES[0].offset;

  public final ValueType element;
  public final int scale;

  private ArrayPlace(ValueType element) {
    super(
        Kind.ARRAY,
        element.javaType().arrayType(),
        Environment.current().backend.arrayBaseOffset(element),
        element.javaType().getSimpleName() + "[]");
    this.element = element;
    this.scale = sizeOf(element);
  }

  public static ArrayPlace of(Object array) {
    return ofClass(array.getClass());
  }

  public static ArrayPlace ofClass(Class<?> arrayClass) {
    for (ArrayPlace place : PRIMITIVES) {
      if (place.holder == arrayClass) {
        return place;
      }
    }
    return REFERENCES;
  }

  public static int sizeOf(ValueType type) {
    return type == ValueType.REFERENCE ? REFERENCE_SIZE : type.primitiveSize();
  }

  /** Whether that many bytes from an offset all lie in the array's elements. */
  public boolean contains(Object array, long at, long bytes) {
    return at >= offset && at - offset <= (long) Array.getLength(array) * scale - bytes;
  }

  @Override
  public Route routeOf(
      Operation operation,
      @Nullable Object base,
      long at,
      long bits,
      @Nullable Object first,
      @Nullable Object second) {
    Route route = usualRoute(operation);
    Object array = Objects.requireNonNull(base);
    Cause obstacle = obstacleTo(route, array, at, bits, first, second);
    if ((obstacle != null || route.cause != null) && mayBeFlat(array)) {
      return lastResortThisTime(operation, Cause.FLAT_FIELD);
    }
    if (obstacle != null) {
      return lastResortThisTime(operation, obstacle);
    }
    return route.form == Form.ELEMENT && (at - offset) % scale != 0 ? straddling(operation) : route;
  }

  /** What this one access has in its way, beyond what all that take the route have. */
  private @Nullable Cause obstacleTo(
      Route route,
      Object array,
      long at,
      long bits,
      @Nullable Object first,
      @Nullable Object second) {
    int size = sizeOf(route.operation.type());
    if (!contains(array, at, size)) {
      return Cause.NOT_ONE_FIELD_OR_ELEMENT;
    } else if (element == ValueType.BOOLEAN && !Booleans.allow(bits, size)) {
      // A permit for a milder cause must not let any value in.
      return Cause.ILL_TYPED;
    } else if (route.cause != null) {
      return null;
    } else if (element != ValueType.REFERENCE) {
      return isMisaligned(route.operation, at) ? Cause.WIDE_OR_MISALIGNED_ATOMIC : null;
    } else if ((at - offset) % scale != 0) {
      return Cause.NOT_ONE_FIELD_OR_ELEMENT;
    }
    return takes(array, first) && takes(array, second) ? null : Cause.ILL_TYPED;
  }

  /** Whether an array of references may hold a value. Generated code calls this too. */
  public static boolean takes(Object array, @Nullable Object value) {
    return value == null
        || array.getClass() == Object[].class
        || array.getClass().getComponentType().isInstance(value);
  }

  private static boolean mayBeFlat(Object array) {
    return ValueClasses.mayBeFlat(array.getClass().getComponentType());
  }

  @Override
  public @Nullable Cause noteOn(Operation operation, @Nullable Object base) {
    return base != null && mayBeFlat(base) ? Cause.FLAT_FIELD : null;
  }

  private Route straddling(Operation operation) {
    Route route = remembered(operation, false, null);
    if (route != null) {
      return route;
    }
    Headroom.require();
    return remember(throughSegment(operation).whenMisaligned());
  }

  @Override
  public String describe(@Nullable Object base, long at, long bytes) {
    int length = Array.getLength(Objects.requireNonNull(base));
    return super.describe(base, at, bytes)
        + " of an array"
        + (element == ValueType.REFERENCE ? " " + base.getClass().getTypeName() : "")
        + " of length "
        + length
        + ", whose elements take offsets "
        + offset
        + " up to "
        + (offset + (long) length * scale);
  }

  @Override
  public String explain(Cause cause, Operation operation, long at) {
    if (cause != Cause.NOT_ONE_FIELD_OR_ELEMENT) {
      return cause.text();
    }
    if (at < offset) {
      return "Access before an array's first element.";
    }
    return element == ValueType.REFERENCE && (at - offset) % scale != 0
        ? "Access to parts of two references in an array."
        : "Access past an array's last element.";
  }

  @Override
  public Route plan(Operation operation) {
    ValueType accessed = operation.type();
    int size = sizeOf(accessed);
    boolean mayMeetFlatArrays = element == ValueType.REFERENCE && ValueClasses.MAY_FLATTEN;
    if ((accessed == ValueType.REFERENCE) != (element == ValueType.REFERENCE)) {
      // Generated code would make it on flat arrays too.
      return mayMeetFlatArrays
          ? lastResortThisTime(operation, Cause.ILL_TYPED)
          : Route.lastResort(this, operation, Cause.ILL_TYPED);
    }
    if (element == ValueType.BOOLEAN && operation.action() == Action.GET_AND_ADD) {
      return Route.lastResort(this, operation, Cause.ILL_TYPED);
    }
    if (size > scale && !operation.action().isPlain()) {
      return Route.lastResort(this, operation, Cause.WIDE_OR_MISALIGNED_ATOMIC);
    }
    if (mayMeetFlatArrays) {
      // The VarHandle has no ordered modes for some flat arrays.
      Form form = operation.action().isAtomicUpdate() ? Form.ELEMENT : Form.INSTRUCTION;
      return new Route(this, operation, form, element, handleFor(element));
    }
    Route checked = Route.checked(this, operation);
    if (checked != null) {
      return checked;
    }
    if (accessed == element || (size == 1 && scale == 1)) {
      return new Route(this, operation, Form.ELEMENT, element, handleFor(element));
    }
    if (element == ValueType.BYTE) {
      return new Route(this, operation, Form.BYTE_VIEW, accessed, handleFor(accessed));
    }
    return element == ValueType.BOOLEAN
        ? new Route(this, operation, Form.COMPOSED, accessed, this)
        : throughSegment(operation);
  }

  /** The handle for whole elements, or for a wider view of a {@code byte[]}. */
  private VarHandle handleFor(ValueType accessed) {
    Class<?> view = accessed.javaType().arrayType();
    return accessed == element
        ? MethodHandles.arrayElementVarHandle(view)
        : MethodHandles.byteArrayViewVarHandle(view, ByteOrder.nativeOrder());
  }

  public int shift() {
    return Integer.numberOfTrailingZeros(scale);
  }

  private Route throughSegment(Operation operation) {
    return Route.throughSegment(this, operation, Form.HEAP_SEGMENT);
  }
}
