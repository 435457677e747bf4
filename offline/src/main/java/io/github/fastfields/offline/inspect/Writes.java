package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;

import io.github.fastfields.transformers.analysis.DeclaredTypes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The rewritten calls in one class that write at a base and an offset. */
final class Writes {
  static final Reason AT_LITERAL_OFFSET =
      new Reason(
          "literal-offset",
          "This class writes into an object at an offset that is a number in its code. That depends"
              + " on the JVM's layout of objects, which supported API does not offer.",
          "Upgrade the library, or turn off its use of Unsafe. Otherwise run with the agent.");

  /** A companion's accessor has the name of its Unsafe method, a dollar sign and a number. */
  private static final Pattern WRITER = Pattern.compile("(put|compareAndSwap|getAnd)\\w+\\$.*");

  private static final String PARAMETERS = "(Lsun/misc/Unsafe;Ljava/lang/Object;J";
  private static final int BASE = 1;
  private static final int OFFSET = 2;

  /** From here on, an offset lies past the header of an array. */
  private static final int ARRAY_HEADER = 16;

  /** The Unsafe methods that it calls as in {@code putInt(object, 8L, value)}. */
  final SortedSet<String> atLiteralOffsets = new TreeSet<>();

  /** Whether some base may be an object with fields. */
  boolean mayHitFields;

  Writes(ClassScan scan) {
    if (scan.classes().stream().noneMatch(name -> name.contains(Companion.MARKER))
        || scan.reader().getClassName().contains(Companion.MARKER)) {
      return;
    }
    for (MethodNode method : scan.node().methods) {
      Flow flow = null;
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof MethodInsnNode call && isWrite(call)) {
          flow = flow == null ? Inspection.flowOf(scan.node(), method) : flow;
          if (flow == null) {
            mayHitFields = true;
            break;
          }
          note(call, flow, new DeclaredTypes(scan.node().name, method, flow).of(call, BASE));
        }
      }
    }
  }

  private static boolean isWrite(MethodInsnNode call) {
    return call.owner.contains(Companion.MARKER)
        && call.desc.startsWith(PARAMETERS)
        && WRITER.matcher(call.name).matches();
  }

  /** No base at all means null, and then the offset is an address. */
  private void note(MethodInsnNode write, Flow flow, Set<Type> bases) {
    boolean onlyArrays = bases.stream().allMatch(base -> base.getSort() == Type.ARRAY);
    mayHitFields |= !onlyArrays;
    Long offset = literal(flow.source(write, OFFSET));
    if (offset != null && !bases.isEmpty() && !(onlyArrays && offset >= ARRAY_HEADER)) {
      atLiteralOffsets.add(write.name.substring(0, write.name.indexOf('$')));
    }
  }

  private static @Nullable Long literal(@Nullable AbstractInsnNode source) {
    if (source instanceof LdcInsnNode constant && constant.cst instanceof Long value) {
      return value;
    }
    int opcode = source == null ? -1 : source.getOpcode();
    return opcode == LCONST_0 || opcode == LCONST_1 ? Long.valueOf(opcode - LCONST_0) : null;
  }
}
