package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.LUSHR;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.memory.Booleans;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.FieldPlace;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import org.objectweb.asm.Label;

/**
 * Writes the tests in front of an access in a hot site's code. They admit only what the place's
 * {@code routeOf} would send along the same route. In front of a call of Unsafe, which checks
 * nothing, they alone keep the heap safe.
 */
final class Guards {
  private static final String OBJECT = "java/lang/Object";
  private static final String CLASS = "java/lang/Class";

  private final HiddenClass owner;
  private final MethodCode code;
  private final Place place;
  private final Operation operation;

  /** An access of a reference that is no last resort: its alignment is tested too. */
  private final boolean isWholeElement;

  Guards(HiddenClass owner, MethodCode code, Route route) {
    this.owner = owner;
    this.code = code;
    this.place = route.place;
    this.operation = route.operation;
    this.isWholeElement = route.cause == null && operation.type() == ValueType.REFERENCE;
  }

  /** The base and offset are at the place. The JIT then knows an array's type, and a null base. */
  void requirePlace(Label otherwise) {
    if (place.kind == Place.Kind.NATIVE) {
      code.local(ALOAD, ShapeCode.BASE).jump(IFNONNULL, otherwise);
      code.op(ACONST_NULL).local(ASTORE, ShapeCode.BASE);
    } else if (place.kind == Place.Kind.ARRAY) {
      String type = place.holder.descriptorString();
      code.local(ALOAD, ShapeCode.BASE).type(INSTANCEOF, type).jump(IFEQ, otherwise);
      code.local(ALOAD, ShapeCode.BASE).type(CHECKCAST, type).local(ASTORE, ShapeCode.BASE);
    } else {
      requireField(otherwise);
    }
  }

  /**
   * The same for a base that is declared as an array. C1 drops a cast that the declaration proves,
   * but never an {@code instanceof}.
   *
   * @return the handler for a failed cast, to pass to {@link MethodCode#endTry}
   */
  Label requireDeclaredArray(Label otherwise) {
    code.local(ALOAD, ShapeCode.BASE).jump(IFNULL, otherwise).local(ALOAD, ShapeCode.BASE);
    Label handler = code.tryCast(place.holder.descriptorString());
    code.local(ASTORE, ShapeCode.BASE);
    return handler;
  }

  private void requireField(Label otherwise) {
    code.local(LLOAD, ShapeCode.OFFSET).pushConstant(place.offset).op(LCMP).jump(IFNE, otherwise);
    if (place.kind == Place.Kind.UNKNOWN) {
      code.local(ALOAD, ShapeCode.BASE).jump(IFNULL, otherwise);
    }
    owner.push(code, place.holder, CLASS).local(ALOAD, ShapeCode.BASE);
    if (place.kind == Place.Kind.STATIC_FIELD) {
      code.jump(IF_ACMPNE, otherwise);
    } else if (place.kind == Place.Kind.UNKNOWN) {
      code.invoke(INVOKEVIRTUAL, OBJECT, "getClass", "()L" + CLASS + ";")
          .jump(IF_ACMPNE, otherwise);
    } else {
      requireInstance(otherwise);
    }
  }

  /**
   * As {@link ArrayPlace#contains}, in a form that cannot overflow. It follows the place's test.
   */
  void requireBounds(Label otherwise) {
    if (place instanceof ArrayPlace array && isWholeElement) {
      // The shift makes an offset before the array a huge index, so one comparison does.
      code.local(LLOAD, ShapeCode.OFFSET).pushConstant(array.offset).op(LSUB);
      code.pushInt(array.shift()).op(LUSHR);
      code.local(ALOAD, ShapeCode.BASE).op(ARRAYLENGTH).op(I2L).op(LCMP).jump(IFGE, otherwise);
    } else if (place instanceof ArrayPlace array) {
      code.local(LLOAD, ShapeCode.OFFSET).pushConstant(array.offset).op(LCMP).jump(IFLT, otherwise);
      code.local(LLOAD, ShapeCode.OFFSET).local(ALOAD, ShapeCode.BASE).op(ARRAYLENGTH).op(I2L);
      shiftLeft(array);
      code.pushConstant(array.offset - ArrayPlace.sizeOf(operation.type())).op(LADD);
      code.op(LCMP).jump(IFGT, otherwise);
    }
  }

  /**
   * The index in the scratch local is the offset's: so that is aligned, and the index fits an int.
   */
  void requireIndex(Label otherwise) {
    code.local(ILOAD, MethodCode.SCRATCH).op(I2L);
    shiftLeft((ArrayPlace) place);
    code.pushConstant(place.offset).op(LADD);
    code.local(LLOAD, ShapeCode.OFFSET).op(LCMP).jump(IFNE, otherwise);
  }

  /** An ordered access is aligned, as is any of a reference. A field's offset always is. */
  void requireAlignment(Label otherwise) {
    boolean matters = !operation.action().isPlain() || operation.type() == ValueType.REFERENCE;
    if (matters && !(place instanceof FieldPlace)) {
      requireClearBits(ShapeCode.OFFSET, ArrayPlace.sizeOf(operation.type()) - 1, otherwise);
    }
  }

  /** No byte but 0 or 1 is stored in a boolean. */
  void requireBooleans(Label otherwise) {
    boolean holdsBooleans =
        place instanceof FieldPlace field
            ? field.stored == ValueType.BOOLEAN
            : place instanceof ArrayPlace array && array.element == ValueType.BOOLEAN;
    if (holdsBooleans && operation.action().writes() && operation.type() != ValueType.BOOLEAN) {
      int slot = ShapeCode.slotOf(operation.shape(), storedParameter());
      requireClearBits(slot, Booleans.forbiddenBits(operation.type().primitiveSize()), otherwise);
    }
  }

  /** A reference that is stored has the type of the field, or of the array's elements. */
  void requireStoredType(Label otherwise) {
    if (!storesReference()) {
      return;
    }
    if (place instanceof ArrayPlace) {
      code.local(ALOAD, ShapeCode.BASE);
      loadStored();
      String arrays = ArrayPlace.class.getName().replace('.', '/');
      code.invoke(INVOKESTATIC, arrays, "takes", "(L" + OBJECT + ";L" + OBJECT + ";)Z")
          .jump(IFEQ, otherwise);
    } else if (place instanceof FieldPlace field && field.type() != Object.class) {
      Label fits = new Label();
      loadStored().jump(IFNULL, fits);
      owner.push(code, field.type(), CLASS);
      loadStored();
      requireInstance(otherwise);
      code.mark(fits);
    }
  }

  boolean storesReference() {
    return operation.type() == ValueType.REFERENCE && operation.action().writes();
  }

  /** The value that is stored is the last, after the base, the offset and any that is expected. */
  private int storedParameter() {
    return 1 + operation.action().operands();
  }

  MethodCode loadStored() {
    ShapeCode.load(code, operation.shape(), storedParameter(), 'L');
    return code;
  }

  private void requireInstance(Label otherwise) {
    code.invoke(INVOKEVIRTUAL, CLASS, "isInstance", "(L" + OBJECT + ";)Z").jump(IFEQ, otherwise);
  }

  private void shiftLeft(ArrayPlace array) {
    if (array.shift() > 0) {
      code.pushInt(array.shift()).op(LSHL);
    }
  }

  private void requireClearBits(int slot, long mask, Label otherwise) {
    code.local(LLOAD, slot).pushConstant(mask).op(LAND).op(LCONST_0).op(LCMP).jump(IFNE, otherwise);
  }
}
