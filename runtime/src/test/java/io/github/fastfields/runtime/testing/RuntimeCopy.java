package io.github.fastfields.runtime.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.runtime.Linker;
import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.RealUnsafe;
import java.io.IOException;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.function.Executable;

/**
 * Another copy of the runtime and its tests. The runtime chooses its back end once, so each kind of
 * JVM needs a copy of its own.
 */
public final class RuntimeCopy extends URLClassLoader {
  private static final String UNSAFE = "sun.misc.Unsafe";
  private final boolean hasOwnUnsafe;

  private RuntimeCopy(URL... more) {
    super(
        Stream.concat(Stream.of(Linker.class, Site.class).map(RuntimeCopy::homeOf), Stream.of(more))
            .toArray(URL[]::new),
        RuntimeCopy.class.getClassLoader());
    hasOwnUnsafe = more.length > 0;
  }

  private static URL homeOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  /** A plain copy, whose classes can be unloaded. */
  public static RuntimeCopy plain() {
    return new RuntimeCopy();
  }

  /** As under the agent, which exports the internal Unsafe to the runtime alone. */
  @SuppressWarnings("removal")
  public static RuntimeCopy withInternalApi() throws Throwable {
    RuntimeCopy copy = new RuntimeCopy();
    Field field = Lookup.class.getDeclaredField("IMPL_LOOKUP");
    Lookup trusted =
        (Lookup)
            RealUnsafe.INSTANCE.getObject(
                Lookup.class, RealUnsafe.INSTANCE.staticFieldOffset(field));
    trusted
        .findVirtual(
            Module.class,
            "implAddExports",
            MethodType.methodType(void.class, String.class, Module.class))
        .invoke(Object.class.getModule(), "jdk.internal.misc", copy.getUnnamedModule());
    return copy;
  }

  /** As on a JDK whose Unsafe has lost its memory methods, and whose arrays count from 0. */
  public static RuntimeCopy withArraysFromZero(Path folder) throws IOException {
    StringBuilder source = new StringBuilder("package sun.misc; public final class Unsafe {");
    for (ValueType type : ValueType.values()) {
      source.append("public static final int " + UnrefusedMember.baseOffsetOf(type) + " = 0;");
    }
    source.append(
        """
        public Object allocateInstance(Class<?> type) throws Exception {
          Class<?> real = Class.forName("sun.misc.Unsafe", true, null);
          var instance = real.getDeclaredField("theUnsafe");
          instance.setAccessible(true);
          return real.getMethod("allocateInstance", Class.class).invoke(instance.get(null), type);
        } }""");
    String file = Files.writeString(folder.resolve("Unsafe.java"), source).toString();
    String[] arguments = {
      "--limit-modules", "java.base", "-proc:none", "-d", folder.toString(), file
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return new RuntimeCopy(folder.toUri().toURL());
  }

  /** Runs this copy of a scenario, and closes the copy. */
  public void run(Class<? extends Executable> scenario) throws Throwable {
    try (RuntimeCopy copy = this) {
      ((Executable) copy.instanceOf(scenario)).execute();
    }
  }

  /** A new instance of this copy of a class. */
  public Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = loadClass(type.getName()).getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith(Linker.class.getPackageName()) && !(hasOwnUnsafe && name.equals(UNSAFE))) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : findClass(name);
  }
}
