package io.github.fastfields.it.hot;

import io.github.fastfields.it.oracle.Call;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One method of the code under test, with one Unsafe site or two. All have the same parameters, so
 * that each can be called through a handle, and C2 compiles it by itself.
 *
 * @param call null for a copy or a fill
 * @param declared what the site's base is declared as
 */
record Loop(Shape shape, Call call, Class<?> declared) {
  enum Shape {
    /** One access after another, {@code step} bytes apart. */
    ACCESS,
    /** The same at a constant offset, which makes the site direct. */
    KNOWN_FIELD,
    /** Reads at one base and writes at another, as a library's own copy does. */
    MOVE,
    COPY,
    FILL
  }

  static final String CLASS = "generated.Loops";

  static List<Loop> all() {
    List<Loop> loops = new ArrayList<>();
    for (Class<?> declared : List.of(Object.class, void.class)) {
      loops.add(new Loop(Shape.COPY, null, declared));
      loops.add(new Loop(Shape.FILL, null, declared));
    }
    for (Call call : Call.ACCESSES) {
      Class<?> type = call.valueType();
      if (!call.hasBase()) {
        loops.add(new Loop(Shape.ACCESS, call, void.class));
        continue;
      }
      loops.add(new Loop(Shape.ACCESS, call, Object.class));
      loops.add(new Loop(Shape.ACCESS, call, type.arrayType()));
      loops.add(new Loop(Shape.KNOWN_FIELD, call, Holder.class));
      if (call.isPlain() && Region.sizeOf(type) > 1 && type.isPrimitive()) {
        loops.add(new Loop(Shape.ACCESS, call, byte[].class));
      }
      if (call.isPlain() && call.writes() && type.isPrimitive() && type != boolean.class) {
        loops.add(new Loop(Shape.MOVE, call, Object.class));
      }
    }
    return loops;
  }

  static String sourceOfAll() {
    return """
        package generated;
        import static io.github.fastfields.it.hot.Bits.*;
        import static io.github.fastfields.it.subject.TheUnsafe.*;
        import io.github.fastfields.it.hot.Holder;
        public class Loops {
        %s%s}
        """
        .formatted(
            Region.TYPES.stream().map(Loop::offsetConstant).collect(Collectors.joining()),
            all().stream().map(Loop::source).collect(Collectors.joining()));
  }

  private static String offsetConstant(Class<?> type) {
    return "static final long %1$s = offsetOf(Holder.class, \"%1$s\");\n"
        .formatted(Holder.fieldOf(type));
  }

  MethodHandle find() throws ReflectiveOperationException {
    String descriptor = "(Ljava/lang/Object;JLjava/lang/Object;JJI[J[J)V";
    return MethodHandles.lookup()
        .findStatic(
            Class.forName(CLASS), name(), MethodType.fromMethodDescriptorString(descriptor, null));
  }

  String name() {
    return shape + "_" + call + "_" + declared.getSimpleName().replace("[]", "s");
  }

  private String source() {
    return """
        public static void %s(Object from, long fromAt, Object to, long at, long step, int count,
            long[] first, long[] second) {
          %s
        }
        """
        .formatted(name(), body());
  }

  private String body() {
    boolean atAddress = declared == void.class;
    String repeat = "for (int i = 0; i < count; i++) ";
    return switch (shape) {
      case COPY ->
          "UNSAFE.copyMemory(%s, count);"
              .formatted(atAddress ? "fromAt, at" : "from, fromAt, to, at");
      case FILL ->
          "UNSAFE.setMemory(%s, count, (byte) first[0]);".formatted(atAddress ? "at" : "to, at");
      case MOVE ->
          repeat
              + "UNSAFE.%s(to, at + i * step, UNSAFE.%s(from, fromAt + i * step));"
                  .formatted(call.name(), call.name().replace("put", "get"));
      case KNOWN_FIELD -> repeat + access("(Holder) to, " + Holder.fieldOf(call.valueType()));
      case ACCESS ->
          repeat
              + access(
                  (atAddress ? "" : "(" + declared.getSimpleName() + ") to, ") + "at + i * step");
    };
  }

  private String access(String place) {
    String decode = call.valueType().getSimpleName() + "Of";
    StringBuilder text = new StringBuilder("UNSAFE." + call.name() + "(" + place);
    for (String values : List.of("first", "second").subList(0, call.operands())) {
      text.append(", %s(%s[i])".formatted(decode.replace("Object", "token"), values));
    }
    return call.result() == void.class ? text + ");" : "first[i] = bitsOf(" + text + "));";
  }
}
