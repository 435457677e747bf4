package io.github.fastfields.it.agent.programs;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntSupplier;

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
      fromTheFuture[10] = 99; // A kind of constant that no JVM has.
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
      instrumentation.retransformClasses(Counter.class);
      System.out.println(counter.next());
      instrumentation.redefineClasses(new ClassDefinition(Counter.class, bytesOf(COUNTER)));
      instrumentation.retransformClasses(Counter.class);
      System.out.println(counter.next());
    }
  }

  /** Prints each class that its loader is asked for once the program's own classes are loaded. */
  public static final class Watches extends ClassLoader {
    private boolean watching;

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (watching) {
        System.out.println("asked for " + name);
      }
      if (!name.startsWith(Loaders.class.getPackageName())) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      byte[] bytes = bytesOf(name);
      return loaded != null
          ? loaded
          : defineClass(name, bytes, 0, bytes.length, Loaders.class.getProtectionDomain());
    }

    public static void main(String[] args) throws Exception {
      Watches loader = new Watches();
      IntSupplier plugin =
          (IntSupplier)
              loader
                  .loadClass(Loaders.class.getPackageName() + ".Plugin")
                  .getConstructor()
                  .newInstance();
      loader.watching = true;
      int last = 0;
      for (int i = 0; i < 500; i++) {
        last = plugin.getAsInt();
      }
      System.out.println(last);
    }
  }

  /** Overwrites the agent's jar, as an upgrade with cp does, before it first uses Unsafe. */
  public static final class Upgrades {
    public static void main(String[] args) throws Exception {
      Files.write(Path.of(args[0]), new byte[100_000]);
      Plugin plugin = new Plugin();
      for (int i = 1; i < 500; i++) {
        plugin.getAsInt();
      }
      System.out.println(plugin.getAsInt());
    }
  }
}
