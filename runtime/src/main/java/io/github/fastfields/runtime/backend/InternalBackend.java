package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The back end on the JDK's internal API, which nothing else in the runtime names. {@code
 * sun.misc.Unsafe} forwards to the internal Unsafe, which is not going away. Its signatures drift
 * between JDKs, so each method is looked up when it is first needed.
 */
public final class InternalBackend implements Backend {
  public static final String PACKAGE = "jdk.internal.misc";
  public static final String UNSAFE = "jdk/internal/misc/Unsafe";

  public static final String FORCE_INLINE = "Ljdk/internal/vm/annotation/ForceInline;";

  // Flags of ClassLoader.defineClass0.
  private static final int HIDDEN_CLASS = 2;
  private static final int ACCESS_VM_ANNOTATIONS = 8;

  private static final String MODULES = "jdk.internal.module.Modules";

  private final Object unsafe;
  private final Map<String, Method> queries = new ConcurrentHashMap<>();
  private final Map<String, MethodHandle> javaBase = new ConcurrentHashMap<>();

  InternalBackend() {
    try {
      unsafe = PublicMethods.invoke(unsafeClass().getMethod("getUnsafe"), null);
    } catch (NoSuchMethodException e) {
      throw lacking("getUnsafe");
    }
  }

  static boolean isExported() {
    return Object.class.getModule().isExported(PACKAGE, InternalBackend.class.getModule());
  }

  private static Class<?> unsafeClass() {
    return Objects.requireNonNull(Class.forName(Object.class.getModule(), PACKAGE + ".Unsafe"));
  }

  /** The internal method that one of {@code sun.misc.Unsafe} forwards to, or null if it is gone. */
  public static @Nullable Method counterpartOf(String name, String descriptor) {
    String renamed = name.replace("compareAndSwap", "compareAndSet").replace("Object", "Reference");
    if (renamed.startsWith("putOrdered")) {
      renamed = renamed.replace("Ordered", "") + "Release";
    }
    try {
      return unsafeClass()
          .getMethod(
              renamed, MethodType.fromMethodDescriptorString(descriptor, null).parameterArray());
    } catch (NoSuchMethodException gone) {
      return null;
    }
  }

  public static UnsupportedOperationException lacking(String name) {
    return new UnsupportedOperationException(
        "JDK "
            + Runtime.version()
            + " has no internal method for Unsafe."
            + name
            + ". Upgrade fastfields.");
  }

  @Override
  public long offsetOf(Field field) {
    return ask(
        Modifier.isStatic(field.getModifiers()) ? "staticFieldOffset" : "objectFieldOffset", field);
  }

  @Override
  public int arrayBaseOffset(ValueType element) {
    return (int) ask("arrayBaseOffset", element.javaType().arrayType());
  }

  @Override
  public int referenceSize() {
    return (int) ask("arrayIndexScale", Object[].class);
  }

  @Override
  public int addressSize() {
    return (int) ask("addressSize");
  }

  /** As a number, since some of these have grown from {@code int} to {@code long}. */
  private long ask(String name, Object... arguments) {
    try {
      return ((Number) callUnrefused(name, arguments)).longValue();
    } catch (NoSuchMethodException e) {
      throw lacking(name);
    }
  }

  @Override
  public Object callUnrefused(String name, Object... arguments) throws NoSuchMethodException {
    Method method = queries.get(name);
    if (method == null) {
      method = PublicMethods.find(unsafe.getClass(), name, arguments);
      queries.put(name, method);
    }
    return PublicMethods.invoke(method, unsafe, arguments);
  }

  @Override
  public @Nullable OriginalCall internalCall(Operation operation) {
    Method method = counterpartOf(operation.name(), operation.descriptor());
    // Equal value objects may be two objects to the JVM. The overload with a type compares values.
    boolean takesType =
        operation.action() == Action.COMPARE_AND_SWAP
            && operation.type() == ValueType.REFERENCE
            && ValueClasses.MAY_FLATTEN;
    return method != null
            && operation.descriptor().endsWith(")" + method.getReturnType().descriptorString())
        ? new OriginalCall(operation, unsafe, method.getName(), takesType)
        : null;
  }

  @Override
  public boolean mayWriteFinal(Module writer, Field field) {
    if (!JvmFlags.restrictsFinalFields()) {
      return true;
    }
    Module owner = field.getDeclaringClass().getModule();
    String name = field.getDeclaringClass().getPackageName();
    boolean isOpen =
        !owner.isNamed()
            || owner == writer
            || (Boolean) callInJavaBase(MODULES, "isStaticallyOpened", owner, name, writer);
    return isOpen
        && ((Boolean) callInJavaBase(MODULES, "isFinalMutationEnabled", writer)
            || callInJavaBase("jdk.internal.module.ModuleBootstrap", "illegalFinalFieldMutation")
                .toString()
                .equals("ALLOW"));
  }

  @Override
  public boolean isFlat(Field field) {
    try {
      return ValueClasses.mayBeFlat(field) && (Boolean) callUnrefused("isFlatField", field);
    } catch (NoSuchMethodException cannotTell) {
      return true;
    }
  }

  /** Whether using a static field of this class would initialise it, or wait for that. */
  public boolean awaitsInitialisation(Class<?> type) {
    try {
      return (Boolean) callUnrefused("shouldBeInitialized", type);
    } catch (NoSuchMethodException e) {
      throw lacking("shouldBeInitialized");
    }
  }

  /** The fields of a class, with those that reflection hides. */
  public Field[] allFieldsOf(Class<?> type) {
    return (Field[]) callInJavaBase("java.lang.Class", "getDeclaredFields0", type, false);
  }

  /** The JDK's own look-up, whose handles reach any field, and write final ones. */
  public Lookup trustedLookup() {
    try {
      long offset = offsetOf(Lookup.class.getDeclaredField("IMPL_LOOKUP"));
      Method read = unsafeClass().getMethod("getReference", Object.class, long.class);
      return (Lookup) PublicMethods.invoke(read, unsafe, Lookup.class, offset);
    } catch (ReflectiveOperationException e) {
      throw lacking("getReference");
    }
  }

  /** Defines a hidden class in whose methods HotSpot honours {@link #FORCE_INLINE}. */
  public Class<?> defineWithVmAnnotations(
      Class<?> host, String name, byte[] bytes, Object classData) {
    return (Class<?>)
        callInJavaBase(
            "java.lang.ClassLoader",
            "defineClass0",
            host.getClassLoader(),
            host,
            name,
            bytes,
            0,
            bytes.length,
            host.getProtectionDomain(),
            true,
            HIDDEN_CLASS | ACCESS_VM_ANNOTATIONS,
            classData);
  }

  /** Calls the one method of that name. A receiver is the first argument. */
  private Object callInJavaBase(String className, String name, @Nullable Object... arguments) {
    try {
      if (!javaBase.containsKey(name)) {
        for (Method method : Class.forName(className).getDeclaredMethods()) {
          if (method.getName().equals(name)) {
            javaBase.put(name, trustedLookup().unreflect(method));
          }
        }
      }
      return Objects.requireNonNull(javaBase.get(name)).invokeWithArguments(arguments);
    } catch (VirtualMachineError full) {
      throw full;
    } catch (Throwable changed) {
      throw new UnsupportedOperationException(
          "JDK "
              + Runtime.version()
              + " has no "
              + className
              + "."
              + name
              + ". Upgrade fastfields.",
          changed);
    }
  }
}
