package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.rules.unsafe.AccessorCode.BASE;
import static io.github.fastfields.transformers.rules.unsafe.AccessorCode.OFFSET;
import static io.github.fastfields.transformers.rules.unsafe.AccessorCode.UNSAFE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.LLOAD;

import io.github.fastfields.runtime.abi.FastPathMessage;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import io.github.fastfields.transformers.spi.Companion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the accessor of a linked site whose base is declared as an array. The usual access then
 * needs no generated code, and is small enough for C1 to inline:
 *
 * <pre>{@code
 * try {
 *   if (isUsual(unsafe, base)) return INTS_OF_BYTES.get(base, index(offset));
 * } catch (RuntimeException outOfBounds) {}
 * return linked(unsafe, base, offset);
 * }</pre>
 *
 * <p>{@code isUsual} is a call site of the runtime. It tests both for null, and turns false for
 * good if the access keeps failing, since exceptions are slow.
 */
final class ArrayAccessor {
  private static final String IS_USUAL = "(Lsun/misc/Unsafe;Ljava/lang/Object;)Z";

  private ArrayAccessor() {}

  /** The element type of the site's array, if an instruction or one VarHandle makes its access. */
  static @Nullable ValueType elementAt(UnsafeSite site) {
    Type base = site.baseType();
    if (base == null || base.getSort() != Type.ARRAY) {
      return null;
    }
    ValueType accessed = site.operation().type();
    String element = base.getDescriptor().substring(1);
    if (element.length() > 1
        ? accessed == ValueType.REFERENCE
        : element.equals(accessed.descriptor())) {
      return accessed;
    }
    boolean isView =
        element.equals("B") && accessed.primitiveSize() > 1 && site.operation().action().isPlain();
    return isView ? ValueType.BYTE : null;
  }

  /** Adds the accessor, which falls back on the companion's linked method, and returns its name. */
  static String add(UnsafeCompanion home, UnsafeSite site, ValueType element, String linked) {
    Companion companion = home.companion;
    Operation operation = site.operation();
    ArrayConstants.OfArray constant = home.arrays().of(element, operation.type());
    String name = linked + "$array";
    MethodVisitor code = companion.addMethod(name, site.use().accessorDescriptor());
    AccessorCode accessor = new AccessorCode(code, site, true);
    code.visitVarInsn(ALOAD, UNSAFE);
    code.visitVarInsn(ALOAD, BASE);
    FastPathMessage path =
        new FastPathMessage(home.describe(site), operation.name(), element, constant.holder());
    LinkedCall.dynamic(code, home.linker(), Requests.FAST_PATH, IS_USUAL, path.write());
    accessor.fallBackIf(IFEQ);

    if (operation.action().writes()) {
      // With its values a store is too long to inline in one piece.
      MethodVisitor store = companion.addMethod(name + "$store", site.use().accessorDescriptor());
      AccessorCode inner = new AccessorCode(store, site, false);
      access(inner, operation, element, constant);
      inner.finish();
      accessor.call(companion.name(), name + "$store");
    } else {
      access(accessor, operation, element, constant);
    }
    accessor.finish(companion.name(), linked, true);
    return name;
  }

  private static void access(
      AccessorCode accessor,
      Operation operation,
      ValueType element,
      ArrayConstants.OfArray constant) {
    MethodVisitor code = accessor.code;
    boolean byInstruction = element == operation.type() && operation.action().isPlain();
    if (!byInstruction) {
      constant.handle(code);
    }
    code.visitVarInsn(ALOAD, BASE);
    if (byInstruction) {
      code.visitTypeInsn(CHECKCAST, "[" + element.descriptor());
    }
    code.visitVarInsn(LLOAD, OFFSET);
    constant.index(code);
    if (byInstruction) {
      accessor.loadValues();
      int opcode = operation.action().writes() ? IASTORE : IALOAD;
      code.visitInsn(Type.getType(element.descriptor()).getOpcode(opcode));
    } else {
      accessor.callHandle("Ljava/lang/Object;I");
    }
  }
}
