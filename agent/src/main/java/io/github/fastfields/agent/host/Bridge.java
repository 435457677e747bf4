package io.github.fastfields.agent.host;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import io.github.fastfields.runtime.abi.Requests;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * The one class that the agent defines in {@code java.lang}, where every loader can see it. Its
 * {@code link} stands for the runtime's, and its others are what the safety net calls.
 */
public final class Bridge {
  public static final String NAME = Requests.BRIDGE;
  public static final String NOTE = "(Ljava/lang/Object;I)V";

  /** The method that says whether the JDK has refused a call, and the one that records it. */
  public static final String HAS_REFUSED = "hasRefused";

  public static final String NOTE_REFUSAL = "noteRefusal";

  private static final String LINK = Requests.LINK;
  private static final int LINK_PARAMETERS = 4;
  private static final String FUNCTION = "java/util/function/Function";
  private static final String CONSUMER = "java/util/function/ObjIntConsumer";

  private Bridge() {}

  /** The bridge of an agent that is already running in this JVM, or null. */
  public static @Nullable Class<?> existing() {
    return Class.forName(Object.class.getModule(), NAME.replace('/', '.'));
  }

  /** Calls {@code link} on such a bridge. */
  public static void send(Class<?> bridge, String name, Object message) throws Throwable {
    MethodType type = MethodType.fromMethodDescriptorString(LINK, null);
    MethodHandles.lookup()
        .findStatic(bridge, "link", type)
        .invokeWithArguments(MethodHandles.lookup(), name, null, message);
  }

  /** Needs {@code java.lang} to be open to the agent. */
  public static void define(Function<Object[], Object> linker, ObjIntConsumer<Object> net)
      throws ReflectiveOperationException {
    Class<?> bridge =
        MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup()).defineClass(generate());
    Lookup inside = MethodHandles.privateLookupIn(bridge, MethodHandles.lookup());
    inside.findStaticVarHandle(bridge, "linker", Function.class).setVolatile(linker);
    inside.findStaticVarHandle(bridge, "net", ObjIntConsumer.class).setVolatile(net);
  }

  private static byte[] generate() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, NAME, null, "java/lang/Object", null);

    MethodVisitor link = forwarder(writer, "link", LINK, "linker", FUNCTION);
    link.visitInsn(ICONST_0 + LINK_PARAMETERS);
    link.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    for (int parameter = 0; parameter < LINK_PARAMETERS; parameter++) {
      link.visitInsn(DUP);
      link.visitInsn(ICONST_0 + parameter);
      link.visitVarInsn(ALOAD, parameter);
      link.visitInsn(AASTORE);
    }
    String apply = "(Ljava/lang/Object;)Ljava/lang/Object;";
    link.visitMethodInsn(INVOKEINTERFACE, FUNCTION, "apply", apply, true);
    link.visitInsn(ARETURN);
    link.visitMaxs(5, LINK_PARAMETERS);

    MethodVisitor note = forwarder(writer, "note", NOTE, "net", CONSUMER);
    note.visitVarInsn(ALOAD, 0);
    note.visitVarInsn(ILOAD, 1);
    note.visitMethodInsn(INVOKEINTERFACE, CONSUMER, "accept", NOTE, true);
    note.visitInsn(RETURN);
    note.visitMaxs(3, 2);
    addRefusalFlag(writer);
    return writer.toByteArray();
  }

  private static void addRefusalFlag(ClassWriter writer) {
    writer.visitField(ACC_PRIVATE | ACC_STATIC, "refused", "Z", null, null);
    MethodVisitor read =
        writer.visitMethod(ACC_PUBLIC | ACC_STATIC, HAS_REFUSED, "()Z", null, null);
    read.visitFieldInsn(GETSTATIC, NAME, "refused", "Z");
    read.visitInsn(IRETURN);
    read.visitMaxs(1, 0);
    MethodVisitor write =
        writer.visitMethod(ACC_PUBLIC | ACC_STATIC, NOTE_REFUSAL, "()V", null, null);
    write.visitInsn(ICONST_1);
    write.visitFieldInsn(PUTSTATIC, NAME, "refused", "Z");
    write.visitInsn(RETURN);
    write.visitMaxs(1, 0);
  }

  /** Whether the JDK has refused a call that the runtime then served. */
  public static boolean hasRefused() {
    try {
      return (Boolean) Objects.requireNonNull(existing()).getMethod(HAS_REFUSED).invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the bridge is incomplete", e);
    }
  }

  /** Starts a public method with the value of a new private field on its stack. */
  private static MethodVisitor forwarder(
      ClassWriter writer, String name, String descriptor, String field, String type) {
    writer.visitField(ACC_PRIVATE | ACC_STATIC | ACC_VOLATILE, field, "L" + type + ";", null, null);
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, name, descriptor, null, null);
    code.visitFieldInsn(GETSTATIC, NAME, field, "L" + type + ";");
    return code;
  }
}
