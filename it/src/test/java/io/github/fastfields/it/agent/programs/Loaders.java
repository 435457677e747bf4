package io.github.fastfields.it.agent.programs;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Programs that define or redefine classes themselves. */
public final class Loaders {
  private static final String COUNTER = Loaders.class.getPackageName() + ".Counter";

  private Loaders() {}

  static byte[] bytesOf(String name) {
    try (InputStream in =
        ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sees only the boot loader, gives its classes no name, and claims to equal every loader. */
  public static final class Isolated extends ClassLoader {
    Isolated() {
      super(null);
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }

    @Override
    protected Class<?> findClass(String name) {
      return define(bytesOf(name));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof ClassLoader;
    }

    @Override
    public int hashCode() {
      return 0;
    }

    public static void main(String[] args) throws Exception {
      for (int i = 0; i < 2; i++) {
        new Isolated()
            .loadClass(COUNTER)
            .getMethod("main", String[].class)
            .invoke(null, (Object) args);
      }
    }
  }

  public static final class DefinesBadClasses {
    public static void main(String[] args) {
      byte[] fromTheFuture = bytesOf(COUNTER);
      fromTheFuture[7] = 120;
      for (byte[] bytes : new byte[][] {fromTheFuture, Arrays.copyOf(bytesOf(COUNTER), 90)}) {
        try {
          new Isolated().define(bytes);
        } catch (ClassFormatError expected) {
          System.out.println(expected.getClass().getSimpleName());
        }
      }
    }
  }

  /** Is also an agent, to do what a debugger's hot swap and a mocking library do. */
  public static final class Redefines {
    private static Instrumentation instrumentation;

    public static void premain(String options, Instrumentation given) {
      instrumentation = given;
    }

    public static void main(String[] args) throws Exception {
      Counter counter = new Counter();
      System.out.println(counter.next());
      instrumentation.retransformClasses(Counter.class, sun.misc.Unsafe.class);
      System.out.println(counter.next());
      String same = new String(bytesOf(COUNTER), StandardCharsets.ISO_8859_1);
      for (String version : new String[] {same, same.replace("getAndAddInt", "getAndSetInt")}) {
        byte[] bytes = version.getBytes(StandardCharsets.ISO_8859_1);
        instrumentation.redefineClasses(new ClassDefinition(Counter.class, bytes));
        System.out.println(counter.next());
      }
    }
  }
}
