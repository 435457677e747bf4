package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import io.github.fastfields.runtime.backend.InternalBackend;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes and defines a small hidden class, whose constants may be any objects. */
public final class HiddenClass {
  private static final String HANDLES = "java/lang/invoke/MethodHandles";
  private static final String LOOKUP = "Ljava/lang/invoke/MethodHandles$Lookup;";
  private static final String OBJECTS = "[Ljava/lang/Object;";

  private final String name;
  private final ClassWriter writer = new ClassWriter(0);
  private final List<Object> constants = new ArrayList<>();
  private final List<String> constantTypes = new ArrayList<>();
  private @Nullable InternalBackend definer;

  public HiddenClass(String name, String superName) {
    this.name = name;
    writer.visit(V17, ACC_FINAL, name, null, superName, null);
  }

  public String name() {
    return name;
  }

  public MethodCode method(int access, String methodName, String descriptor) {
    return new MethodCode(writer.visitMethod(access, methodName, descriptor, null, null));
  }

  /**
   * A static method that the JIT inlines whatever its budget, as it does Unsafe's own. Only the
   * internal back end can ask for that.
   */
  MethodCode inlinedMethod(InternalBackend backend, String methodName, String descriptor) {
    definer = backend;
    MethodVisitor code = writer.visitMethod(ACC_STATIC, methodName, descriptor, null, null);
    code.visitAnnotation(InternalBackend.FORCE_INLINE, true).visitEnd();
    return new MethodCode(code);
  }

  /** Pushes an object from a static final field, which compilers treat as a constant. */
  public MethodCode push(MethodCode code, Object constant, String type) {
    int index = 0;
    while (index < constants.size() && constants.get(index) != constant) {
      index++;
    }
    if (index == constants.size()) {
      constants.add(constant);
      constantTypes.add(type);
    }
    return code.field(GETSTATIC, name, "c" + index, "L" + type + ";");
  }

  /** Defines the class in the package of {@code host}. It is unloaded once it is unreachable. */
  public Lookup define(Lookup host) throws IllegalAccessException {
    if (!constants.isEmpty()) {
      writeConstants();
    }
    if (definer != null) {
      return definer
          .trustedLookup()
          .in(
              definer.defineWithVmAnnotations(
                  host.lookupClass(), name, writer.toByteArray(), constants.toArray()));
    }
    return host.defineHiddenClassWithClassData(writer.toByteArray(), constants.toArray(), true);
  }

  private void writeConstants() {
    String classData = "(" + LOOKUP + "Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;";
    MethodCode initializer =
        method(ACC_STATIC, "<clinit>", "()V")
            .invoke(INVOKESTATIC, HANDLES, "lookup", "()" + LOOKUP)
            .pushConstant("_")
            .pushConstant(Type.getType(OBJECTS))
            .invoke(INVOKESTATIC, HANDLES, "classData", classData)
            .type(CHECKCAST, OBJECTS);
    for (int index = 0; index < constants.size(); index++) {
      String type = constantTypes.get(index);
      writer.visitField(ACC_STATIC | ACC_FINAL, "c" + index, "L" + type + ";", null, null);
      initializer.op(DUP).pushInt(index).op(AALOAD).type(CHECKCAST, type);
      initializer.field(PUTSTATIC, name, "c" + index, "L" + type + ";");
    }
    initializer.op(RETURN);
  }
}
