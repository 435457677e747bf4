package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Backends;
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
  private static final int REFERENCE_SIZE = Backends.CURRENT.referenceSize();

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

  static final long FIRST_BYTE = PRIMITIVES[0].offset;

  public final ValueType element;
  public final int scale;

  private ArrayPlace(ValueType element) {
    super(
        Kind.ARRAY,
        element.javaType().arrayType(),
        Backends.CURRENT.arrayBaseOffset(element),
        element.javaType().getSimpleName() + "[]");
    this.element = element;
    this.scale = sizeOf(element);
  }

  public static ArrayPlace of(Object array) {
    return ofClass(array.getClass());
  }

  public static ArrayPlace ofElements(ValueType element) {
    return ofClass(element.javaType().arrayType());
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
    int size = sizeOf(operation.type());
    if (route.cause != null && contains(array, at, size)) {
      return route;
    }
    boolean ofReferences = element == ValueType.REFERENCE;
    Cause obstacle = null;
    if (!contains(array, at, size) || (ofReferences && (at - offset) % scale != 0)) {
      obstacle = Cause.NOT_ONE_FIELD_OR_ELEMENT;
    } else if (ofReferences) {
      obstacle = fits(array.getClass().getComponentType(), first, second) ? null : Cause.ILL_TYPED;
    } else if (isMisaligned(operation, at)) {
      obstacle = Cause.WIDE_OR_MISALIGNED_ATOMIC;
    } else if (element == ValueType.BOOLEAN && !Booleans.allow(bits, size)) {
      obstacle = Cause.ILL_TYPED;
    } else if (route.form == Form.ELEMENT && (at - offset) % scale != 0) {
      return straddling(operation);
    }
    return obstacle == null ? route : lastResortThisTime(operation, obstacle);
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
        + " of an array of length "
        + length
        + ", whose elements take offsets "
        + offset
        + " up to "
        + (offset + (long) length * scale);
  }

  @Override
  public String explain(Cause cause, long at, long bytes) {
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
    if ((accessed == ValueType.REFERENCE) != (element == ValueType.REFERENCE)) {
      return Route.lastResort(this, operation, Cause.ILL_TYPED);
    }
    if (size > scale && !operation.action().isPlain()) {
      return Route.lastResort(this, operation, Cause.WIDE_OR_MISALIGNED_ATOMIC);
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
  public VarHandle handleFor(ValueType accessed) {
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
