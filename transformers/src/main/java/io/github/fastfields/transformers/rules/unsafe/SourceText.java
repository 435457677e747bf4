package io.github.fastfields.transformers.rules.unsafe;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.analysis.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A site before and after as Java-like lines, from which a maintainer can make the same fix. */
public final class SourceText {
  private final Operation operation;
  private final boolean isCall;
  private final List<String> arguments;
  private String receiver = "unsafe";

  SourceText(Operation operation, UnsafeUse use, @Nullable Flow flow) {
    this.operation = operation;
    this.isCall = use.isCall();
    this.arguments = new ArrayList<>(parameterNames(operation));
    for (int operand = 0; flow != null && operand <= arguments.size(); operand++) {
      String name = nameOf(flow.source(use.instruction(), operand), use.method());
      if (name != null && operand == 0) {
        receiver = name;
      } else if (name != null) {
        arguments.set(operand - 1, name);
      }
    }
  }

  private static @Nullable String nameOf(@Nullable AbstractInsnNode source, MethodNode method) {
    if (source instanceof FieldInsnNode read && read.getOpcode() == Opcodes.GETSTATIC) {
      return read.name;
    }
    boolean isFirst = source instanceof VarInsnNode parameter && parameter.var == 0;
    return isFirst && (method.access & Opcodes.ACC_STATIC) == 0 ? "this" : null;
  }

  private static List<String> parameterNames(Operation operation) {
    boolean atAddress = operation.isNativeOnly();
    String place = atAddress ? "address" : "base offset";
    String names =
        switch (operation.action()) {
          case OBJECT_FIELD_OFFSET, STATIC_FIELD_OFFSET, STATIC_FIELD_BASE -> "field";
          case ARRAY_BASE_OFFSET -> "arrayClass";
          case ALLOCATE -> "bytes";
          case CLEAN -> "buffer";
          case REALLOCATE, FILL -> place + " bytes value";
          case COPY -> atAddress ? "from to bytes" : "source from target to bytes";
          case COMPARE_AND_SWAP -> place + " expected value";
          default -> place + " value";
        };
    return List.of(names.split(" ", -1)).subList(0, Type.getArgumentCount(operation.descriptor()));
  }

  String before() {
    return isCall
        ? receiver + "." + operation.name() + "(" + String.join(", ", arguments) + ")"
        : receiver + "::" + operation.name();
  }

  /** As a plain field access. */
  public String plain(KnownField field) {
    String place = arguments.get(0) + "." + field.name();
    return operation.action().writes() ? place + " = " + arguments.get(2) : place;
  }

  /** As a call on a constant that is named for the field. */
  public String throughHandle(KnownField field) {
    return access(field.name().toUpperCase(Locale.ROOT) + "_HANDLE", arguments.get(0));
  }

  String linked(@Nullable KnownField field) {
    return switch (operation.action()) {
      case OBJECT_FIELD_OFFSET, STATIC_FIELD_OFFSET -> "lookup.unreflectVarHandle(field)";
      case STATIC_FIELD_BASE -> "field.getDeclaringClass()";
      case ARRAY_BASE_OFFSET -> "MethodHandles.arrayElementVarHandle(arrayClass)";
      case GET_ADDRESS -> "memory.get(ADDRESS, address)";
      case PUT_ADDRESS -> "memory.set(ADDRESS, address, value)";
      case ALLOCATE -> "malloc.invokeExact(bytes)";
      case REALLOCATE -> "realloc.invokeExact(address, bytes)";
      case FREE -> "free.invokeExact(address)";
      case FILL -> "segment.asSlice(offset, bytes).fill(value)";
      case COPY -> "MemorySegment.copy(source, from, target, to, bytes)";
      case CLEAN -> "arena.close() // for a buffer made from an Arena; until then, the same call";
      default -> {
        if (operation.isNativeOnly()) {
          String layout = "JAVA_" + operation.type().name() + ".varHandle()";
          yield access(layout, "memory, " + arguments.get(0));
        }
        String base = arguments.get(0);
        yield field == null
            ? access("handle", base) + " // a VarHandle for what " + arguments.get(1) + " names"
            : throughHandle(field);
      }
    };
  }

  private String access(String handle, String coordinates) {
    Action action = operation.action();
    StringBuilder call =
        new StringBuilder(handle + "." + action.handleMethod() + "(" + coordinates);
    for (String value : arguments.subList(arguments.size() - action.operands(), arguments.size())) {
      call.append(", ").append(value);
    }
    return call + ")";
  }
}
