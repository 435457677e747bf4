package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V1_6;
import static org.objectweb.asm.Opcodes.V9;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.rules.unsafe.KnownField;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Gate;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The static final updaters or VarHandles that one class gets, one for each field. */
final class HandleConstants {
  private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
  private static final String HANDLES = "java/lang/invoke/MethodHandles";
  private static final String LOOKUP = HANDLES + "$Lookup";
  private static final String CLASS = "Ljava/lang/Class;";
  private static final String STRING = "Ljava/lang/String;";
  private static final String FIELD = "Ljava/lang/reflect/Field;";
  private static final int STACK_NEEDED = 3;
  private static final Map<ValueType, String> UPDATERS =
      Map.of(
          ValueType.INT, "java/util/concurrent/atomic/AtomicIntegerFieldUpdater",
          ValueType.LONG, "java/util/concurrent/atomic/AtomicLongFieldUpdater",
          ValueType.REFERENCE, "java/util/concurrent/atomic/AtomicReferenceFieldUpdater");

  private record HandleKey(String home, String owner, String field) {}

  private final ClassEdit edit;
  private final Map<HandleKey, String> names = new HashMap<>();
  private final Map<HandleKey, String> holders = new HashMap<>();
  private final Map<Companion, Gate> gates = new HashMap<>();

  HandleConstants(ClassEdit edit) {
    this.edit = edit;
  }

  static boolean hasUpdater(ValueType type) {
    return UPDATERS.containsKey(type);
  }

  boolean areUpdaters() {
    return edit.majorVersion() < V9;
  }

  /** The class of the constant that serves an access. */
  String typeFor(ProvenAccess access) {
    return areUpdaters()
        ? Objects.requireNonNull(UPDATERS.get(access.operation().type()))
        : VAR_HANDLE;
  }

  /** Its method for an access. An updater has no plain mode, so it gives the next stronger one. */
  String methodFor(ProvenAccess access) {
    Action action = access.operation().action();
    if (!areUpdaters()) {
      return action.handleMethod() + (access.needsOpaqueMode() ? "Opaque" : "");
    }
    return switch (action) {
      case GET, GET_VOLATILE -> "get";
      case PUT, PUT_ORDERED -> edit.majorVersion() >= V1_6 ? "lazySet" : "set";
      case PUT_VOLATILE -> "set";
      default -> action.handleMethod();
    };
  }

  /** Pushes the constant, which is in {@code companion} or, without one, in the edited class. */
  void load(MethodVisitor code, ProvenAccess access, @Nullable Companion companion) {
    String home = companion == null ? edit.node().name : companion.name();
    HandleKey key = new HandleKey(home, access.field().owner(), access.field().name());
    String descriptor = "L" + typeFor(access) + ";";
    if (companion == null) {
      code.visitFieldInsn(
          GETSTATIC,
          home,
          names.computeIfAbsent(key, unused -> addToClass(access, descriptor)),
          descriptor);
      return;
    }
    Gate gate = gates.computeIfAbsent(companion, unused -> new Gate(edit, companion, "handles", 0));
    String name = names.get(key);
    if (name == null) {
      name = access.field().name() + "$" + names.size();
      names.put(key, name);
      createHandle(gate.preparation(), access.field(), home);
      Companion holder = gate.handOver(name, descriptor);
      holder.addConstant(name, descriptor);
      holders.put(key, holder.name());
    }
    gate.require(code);
    code.visitFieldInsn(GETSTATIC, holders.get(key), name, descriptor);
  }

  void finish() {
    gates.values().forEach(Gate::finish);
  }

  private String addToClass(ProvenAccess access, String descriptor) {
    ClassNode node = edit.node();
    String name = edit.addField(ACC_FINAL, access.field().name(), descriptor);

    MethodNode code = new MethodNode();
    if (areUpdaters()) {
      createUpdater(code, access);
    } else {
      createHandle(code, access.field(), node.name);
    }
    code.visitFieldInsn(PUTSTATIC, node.name, name, descriptor);
    // It goes first, since the rest of the initialiser may use it. It initialises no other class.
    MethodNode initializer = Objects.requireNonNull(Classes.method(node, "<clinit>", "()V"));
    initializer.instructions.insert(code.instructions);
    initializer.maxStack = Math.max(initializer.maxStack, STACK_NEEDED);
    edit.changed(initializer);
    return name;
  }

  private void createUpdater(MethodVisitor code, ProvenAccess access) {
    KnownField field = access.field();
    String parameters = CLASS + STRING;
    code.visitLdcInsn(Type.getObjectType(field.owner()));
    if (access.operation().type() == ValueType.REFERENCE) {
      code.visitLdcInsn(Type.getType(field.descriptor()));
      parameters = CLASS + parameters;
    }
    code.visitLdcInsn(field.name());
    String type = typeFor(access);
    code.visitMethodInsn(
        INVOKESTATIC, type, "newUpdater", "(" + parameters + ")L" + type + ";", false);
  }

  /** Goes by {@code getDeclaredField}, which needs no access to the field's type. */
  private static void createHandle(MethodVisitor code, KnownField field, String home) {
    Type owner = Type.getObjectType(field.owner());
    String lookup = "L" + LOOKUP + ";";
    code.visitMethodInsn(INVOKESTATIC, HANDLES, "lookup", "()" + lookup, false);
    if (!field.owner().equals(home)) {
      code.visitLdcInsn(owner);
      code.visitInsn(SWAP);
      code.visitMethodInsn(
          INVOKESTATIC, HANDLES, "privateLookupIn", "(" + CLASS + lookup + ")" + lookup, false);
    }
    code.visitLdcInsn(owner);
    code.visitLdcInsn(field.name());
    code.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/Class", "getDeclaredField", "(" + STRING + ")" + FIELD, false);
    code.visitMethodInsn(
        INVOKEVIRTUAL, LOOKUP, "unreflectVarHandle", "(" + FIELD + ")L" + VAR_HANDLE + ";", false);
  }
}
