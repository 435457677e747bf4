package io.github.fastfields.transformers.rules.handle;

import static java.lang.invoke.MethodType.methodType;

import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import io.github.fastfields.transformers.testing.Transcript;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.IntSupplier;
import org.objectweb.asm.Type;

/** Handles that a pin would keep alive for too long, or that would keep something else alive. */
@SuppressWarnings({"NonFinalStaticField", "FieldCanBeFinal", "ReturnValueIgnored"})
public final class Lifetimes implements Callable<String> {
  /** What a plugin in a child loader does with a handle that it is shown. */
  public interface Visitor {
    void visit(MethodHandle handle) throws Throwable;

    void visit(VarHandle handle, Lifetimes target);
  }

  /** Its inexact calls leave its own class in the handle's cache of adapters. */
  public static final class Plugin implements Visitor {
    @Override
    public void visit(MethodHandle handle) throws Throwable {
      Object unused = handle.invoke(this);
    }

    @Override
    public void visit(VarHandle handle, Lifetimes target) {
      try {
        handle.set(target, this);
      } catch (ClassCastException | WrongMethodTypeException expected) {
        // The adapter was made before the value was looked at.
      }
    }
  }

  public static final class Script implements IntSupplier {
    @Override
    public int getAsInt() {
      return 1;
    }
  }

  static final class Lends {
    private final MethodHandle handle =
        MethodHandles.lookup().findStatic(Lifetimes.class, "name", NAME);

    Lends() throws ReflectiveOperationException {}

    Object run(Visitor visitor) throws Throwable {
      visitor.visit(handle); // constant-handle: kept
      return handle.invoke(1); // constant-handle: kept
    }
  }

  static final class LendsAPart {
    private final MethodHandle handle;

    LendsAPart(Visitor visitor) throws Throwable {
      MethodHandle part = MethodHandles.lookup().findStatic(Lifetimes.class, "name", NAME);
      handle = part.bindTo("bound");
      visitor.visit(part);
    }

    Object run() throws Throwable {
      return handle.invoke(); // constant-handle: kept
    }
  }

  static final class Reloads {
    static MethodHandle handle;

    static Object run(Visitor visitor) throws Throwable {
      handle = MethodHandles.lookup().findStatic(Lifetimes.class, "name", NAME);
      visitor.visit(handle); // constant-handle: kept
      handle = null;
      return "reloaded";
    }
  }

  static final class LendsAVarHandle {
    final VarHandle handle;

    LendsAVarHandle() throws ReflectiveOperationException {
      MethodHandles.Lookup in = MethodHandles.lookup();
      handle = in.findVarHandle(Lifetimes.class, "count", int.class); // constant-handle: kept
    }

    Object run(Visitor visitor, Lifetimes target) {
      int before = (int) handle.get(target); // constant-handle: direct
      visitor.visit(handle, target); // constant-handle: kept
      return before;
    }
  }

  static final class BindsAnArray {
    private final MethodHandle handle =
        MethodHandles.lookup().findStatic(Lifetimes.class, "keep", KEEP).bindTo(new Object[1]);

    BindsAnArray() throws ReflectiveOperationException {}

    Object run(Object value) throws Throwable {
      return handle.invoke(value); // constant-handle: kept
    }
  }

  static final class BindsAString {
    private final MethodHandle handle;

    BindsAString(String text) throws ReflectiveOperationException {
      handle = bound(text);
    }

    private static MethodHandle bound(String text) throws ReflectiveOperationException {
      return MethodHandles.lookup().findStatic(Lifetimes.class, "name", NAME).bindTo(text);
    }

    Object run() throws Throwable {
      return handle.invoke(); // constant-handle: kept
    }
  }

  static final class KeepsToItself {
    private final MethodHandle handle =
        MethodHandles.lookup().findStatic(Lifetimes.class, "name", NAME).bindTo("own");

    KeepsToItself() throws ReflectiveOperationException {}

    Object run() throws Throwable {
      return handle.invoke(); // constant-handle: direct
    }
  }

  static final class HoldsForGood {
    static MethodHandle handle;

    static {
      try {
        handle = MethodHandles.lookup().findStatic(Lifetimes.class, "name", NAME);
      } catch (ReflectiveOperationException e) {
        handle = null;
      }
    }

    static Object run() throws Throwable {
      return handle.invoke(1); // constant-handle: direct
    }
  }

  record Checks(Class<?> type) {
    @SuppressWarnings("ReferenceEquality")
    void check(Object o) {
      if (o.getClass() != type) { // type-check: direct
        require(o);
      }
    }

    private void require(Object o) {
      type.cast(o);
    }
  }

  private static final MethodType NAME = methodType(String.class, Object.class);
  private static final MethodType KEEP = methodType(Object.class, Object[].class, Object.class);

  private final Map<String, WeakReference<Object>> watched = new TreeMap<>();
  int count;

  static String name(Object any) {
    return "name";
  }

  static Object keep(Object[] cell, Object value) {
    cell[0] = value;
    return "kept";
  }

  private <T> T watch(String name, T object) {
    watched.put(name, new WeakReference<>(object));
    return object;
  }

  private Visitor plugin(String name) throws ReflectiveOperationException {
    var loader =
        new BytesLoader(
            Lifetimes.class.getClassLoader(),
            Map.of(
                Type.getInternalName(Plugin.class),
                Rewritten.read(Type.getInternalName(Plugin.class))));
    return (Visitor)
        watch(name, loader).loadClass(Plugin.class.getName()).getConstructor().newInstance();
  }

  private Object checkAHiddenClass() throws ReflectiveOperationException {
    byte[] bytes = Rewritten.read(Type.getInternalName(Script.class));
    Class<?> hidden =
        watch("hidden class", MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass());
    new Checks(hidden).check(hidden.getConstructor().newInstance());
    return "checked";
  }

  private Object lendAVarHandle() throws ReflectiveOperationException {
    LendsAVarHandle lender = new LendsAVarHandle();
    watch("lent VarHandle", lender.handle);
    return lender.run(plugin("VarHandle's loader"), this);
  }

  @Override
  public String call() {
    Transcript steps = new Transcript();
    steps.add(() -> watchHandleOf(new Lends()).run(plugin("lent")));
    steps.add(() -> new LendsAPart(plugin("part")).run());
    steps.add(() -> Reloads.run(plugin("reloaded")));
    steps.add(this::lendAVarHandle).add(this::checkAHiddenClass);
    steps.add(() -> new BindsAnArray().run(watch("array element", new Object())));
    steps.add(() -> new BindsAString(watch("bound string", "x".repeat(9))).run());
    steps.add(() -> new KeepsToItself().run()).add(HoldsForGood::run);
    steps.add(() -> HoldsForGood.handle.invoke(2)); // constant-handle: direct
    for (int attempt = 0; attempt < 3; attempt++) {
      System.gc();
    }
    watched.forEach(
        (name, reference) -> steps.add(() -> name + " freed: " + (reference.get() == null)));
    return steps.toString();
  }

  /**
   * Newer JDKs hold a foreign adapter softly, which hides a leak of the loader. So the handle is
   * watched.
   */
  private Lends watchHandleOf(Lends lender) {
    watch("lent handle", lender.handle);
    return lender;
  }
}
