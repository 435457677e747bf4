package io.github.fastfields.runtime.classfile;

import static io.github.fastfields.runtime.classfile.Opcodes.AALOAD;
import static io.github.fastfields.runtime.classfile.Opcodes.CHECKCAST;
import static io.github.fastfields.runtime.classfile.Opcodes.DUP;
import static io.github.fastfields.runtime.classfile.Opcodes.GETSTATIC;
import static io.github.fastfields.runtime.classfile.Opcodes.INVOKESTATIC;
import static io.github.fastfields.runtime.classfile.Opcodes.PUTSTATIC;
import static io.github.fastfields.runtime.classfile.Opcodes.RETURN;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes and defines a small hidden class. The runtime depends on the JDK alone, and the JDK's own
 * class file API is too new for Java 17 and too slow to start.
 */
public final class HiddenClass {
  private static final int JAVA_17 = 61;
  private static final String HANDLES = "java/lang/invoke/MethodHandles";
  private static final String LOOKUP = "Ljava/lang/invoke/MethodHandles$Lookup;";
  private static final String OBJECTS = "[Ljava/lang/Object;";

  private final String name;
  private final String superName;
  private final ConstantPool pool = new ConstantPool();
  private final List<MethodCode> methods = new ArrayList<>();
  private final List<Object> constants = new ArrayList<>();
  private final List<String> constantTypes = new ArrayList<>();

  public HiddenClass(String name, String superName) {
    this.name = name;
    this.superName = superName;
  }

  public String name() {
    return name;
  }

  public MethodCode method(int access, String methodName, String descriptor) {
    MethodCode method = new MethodCode(pool, access, methodName, descriptor);
    methods.add(method);
    return method;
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
    Bytes rest = new Bytes().u2(Modifier.FINAL);
    rest.u2(pool.named(ConstantPool.CLASS, name)).u2(pool.named(ConstantPool.CLASS, superName));
    rest.u2(0).u2(constants.size());
    if (!constants.isEmpty()) {
      writeConstants(rest);
    }
    rest.u2(methods.size());
    for (MethodCode method : methods) {
      method.writeTo(rest);
    }
    Bytes file = new Bytes().u4(0xCAFEBABE).u4(JAVA_17);
    pool.writeTo(file);
    byte[] bytes = file.append(rest).u2(0).toByteArray();
    return host.defineHiddenClassWithClassData(bytes, constants.toArray(), true);
  }

  private void writeConstants(Bytes fields) {
    String classData = "(" + LOOKUP + "Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;";
    MethodCode initializer =
        method(Modifier.STATIC, "<clinit>", "()V")
            .invoke(INVOKESTATIC, HANDLES, "lookup", "()" + LOOKUP)
            .pushConstant(ConstantPool.STRING, "_")
            .pushConstant(ConstantPool.CLASS, OBJECTS)
            .invoke(INVOKESTATIC, HANDLES, "classData", classData)
            .type(CHECKCAST, OBJECTS);
    for (int index = 0; index < constants.size(); index++) {
      String type = constantTypes.get(index);
      fields.u2(Modifier.STATIC | Modifier.FINAL);
      fields.u2(pool.text("c" + index)).u2(pool.text("L" + type + ";")).u2(0);
      initializer.op(DUP).pushInt(index).op(AALOAD).type(CHECKCAST, type);
      initializer.field(PUTSTATIC, name, "c" + index, "L" + type + ";");
    }
    initializer.op(RETURN);
  }
}
