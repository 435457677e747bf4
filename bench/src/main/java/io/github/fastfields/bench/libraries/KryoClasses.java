package io.github.fastfields.bench.libraries;

import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Kryo's few sites on many classes of twelve fields, one object after another. */
public class KryoClasses {
  private static final String SITES = "com.esotericsoftware.kryo.serializers.UnsafeField";

  /** One object of each class. */
  public static class Herd {
    private final Kryo kryo = new Kryo();
    private final Output output = new Output(512);
    private final Input input = new Input();
    private final Object[] objects;
    private int next;

    Herd(int classes, boolean inChildLoader) {
      objects = new Object[classes];
      Child child = new Child();
      for (int i = 0; i < classes; i++) {
        byte[] bytes = classFile(i);
        try {
          Class<?> type =
              inChildLoader ? child.define(bytes) : MethodHandles.lookup().defineClass(bytes);
          kryo.register(type);
          objects[i] = type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      }
    }

    Object roundTrip() {
      Object object = objects[next];
      next = next + 1 == objects.length ? 0 : next + 1;
      output.reset();
      kryo.writeObject(output, object);
      input.setBuffer(output.getBuffer(), 0, output.position());
      return kryo.readObject(input, object.getClass());
    }
  }

  @State(Scope.Thread)
  public static class Hundreds extends Herd {
    public Hundreds() {
      super(200, false);
    }
  }

  @State(Scope.Thread)
  public static class Thousands extends Herd {
    public Thousands() {
      super(2000, false);
    }
  }

  @State(Scope.Thread)
  public static class OfAChild extends Herd {
    public OfAChild() {
      super(10, true);
    }
  }

  @Benchmark
  @Row(
      value = "Kryo over 200 classes",
      sites = SITES,
      columns = {JDK25_C2, JDK25_C1},
      warmup = 8,
      beside = @Beside(value = "its reflection path", flags = "-Dkryo.unsafe=false"))
  public Object hundreds(Hundreds herd) {
    return herd.roundTrip();
  }

  @Benchmark
  @Row(value = "Kryo over 2,000 classes", sites = SITES, columns = JDK25_C2, warmup = 16)
  public Object thousands(Thousands herd) {
    return herd.roundTrip();
  }

  @Benchmark
  @Row(
      value = "Kryo over 10 classes of a child loader",
      sites = SITES,
      columns = JDK25_C2,
      warmup = 6)
  public Object ofAChild(OfAChild herd) {
    return herd.roundTrip();
  }

  private static final class Child extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  private static byte[] classFile(int number) {
    String[] types = {"I", "J", "D", "Z", "Ljava/lang/String;", "I"};
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(
        V17,
        ACC_PUBLIC,
        Type.getInternalName(KryoClasses.class) + "Bean" + number,
        null,
        "java/lang/Object",
        null);
    for (int field = 0; field < 12; field++) {
      writer.visitField(
          ACC_PRIVATE, "field" + field, types[(field + number) % types.length], null, null);
    }
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
    return writer.toByteArray();
  }
}
