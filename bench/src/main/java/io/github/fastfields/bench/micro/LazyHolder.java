package io.github.fastfields.bench.micro;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.V17;

import java.util.function.BooleanSupplier;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Generates a class too long to write out. It has these members for each field, and its {@code
 * getAsBoolean} makes a new instance and calls every {@code init} method on it.
 *
 * <pre>{@code
 * static final long OFFSET0 = Unsafes.offset(Generated.class, "value0");
 * volatile Object value0;
 * boolean init0() { return Wrapper.compareAndSwapObject(this, OFFSET0, null, "ready"); }
 * }</pre>
 */
final class LazyHolder {
  static final int FIELDS = 300;

  private static final Type SELF =
      Type.getObjectType(Type.getInternalName(LazyHolder.class) + "$Generated");
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Method CONSTRUCTOR = Method.getMethod("void <init>()");
  private static final Method OFFSET = Method.getMethod("long offset(Class, String)");
  private static final Method SWAP =
      Method.getMethod("boolean compareAndSwapObject(Object, long, Object, Object)");

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

  private LazyHolder() {}

  static byte[] classFile() {
    return new LazyHolder().generate();
  }

  private byte[] generate() {
    String[] interfaces = {Type.getInternalName(BooleanSupplier.class)};
    writer.visit(V17, ACC_PUBLIC, SELF.getInternalName(), null, "java/lang/Object", interfaces);
    GeneratorAdapter constructor = method(ACC_PUBLIC, CONSTRUCTOR);
    constructor.loadThis();
    constructor.invokeConstructor(OBJECT, CONSTRUCTOR);
    end(constructor);
    for (int field = 0; field < FIELDS; field++) {
      addLazyValue(field);
    }
    addOffsets();
    addInitializeAll();
    return writer.toByteArray();
  }

  private void addLazyValue(int field) {
    writer.visitField(ACC_STATIC | ACC_FINAL, "OFFSET" + field, "J", null, null);
    writer.visitField(ACC_VOLATILE, "value" + field, OBJECT.getDescriptor(), null, null);
    GeneratorAdapter code = method(0, init(field));
    code.loadThis();
    code.getStatic(SELF, "OFFSET" + field, Type.LONG_TYPE);
    code.visitInsn(ACONST_NULL);
    code.push("ready");
    code.invokeStatic(Type.getType(Wrapper.class), SWAP);
    end(code);
  }

  private void addOffsets() {
    GeneratorAdapter code = method(ACC_STATIC, Method.getMethod("void <clinit>()"));
    for (int field = 0; field < FIELDS; field++) {
      code.push(SELF);
      code.push("value" + field);
      code.invokeStatic(Type.getType(Unsafes.class), OFFSET);
      code.putStatic(SELF, "OFFSET" + field, Type.LONG_TYPE);
    }
    end(code);
  }

  private void addInitializeAll() {
    GeneratorAdapter code = method(ACC_PUBLIC, Method.getMethod("boolean getAsBoolean()"));
    int fresh = code.newLocal(SELF);
    code.newInstance(SELF);
    code.dup();
    code.invokeConstructor(SELF, CONSTRUCTOR);
    code.storeLocal(fresh);
    code.push(true);
    for (int field = 0; field < FIELDS; field++) {
      code.loadLocal(fresh);
      code.invokeVirtual(SELF, init(field));
      code.math(GeneratorAdapter.AND, Type.INT_TYPE);
    }
    end(code);
  }

  private static Method init(int field) {
    return new Method("init" + field, "()Z");
  }

  private GeneratorAdapter method(int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, writer);
  }

  private static void end(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }
}
