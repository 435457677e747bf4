package io.github.fastfields.transformers.rules.handle;

import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import io.github.fastfields.transformers.testing.Transcript;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;
import org.objectweb.asm.Type;

/** Handles that a pin would keep alive for too long, or that would keep something else alive. */
@SuppressWarnings({"NonFinalStaticField", "FieldCanBeFinal", "ReturnValueIgnored"})
public final class Lifetimes implements Callable<String> {
  /** What a plugin in a child loader does with a handle that it is shown. */
  public interface Visitor {
    void visit(VarHandle handle, Lifetimes target);

    Object handleOfItsOwn(Class<?> kind);
  }

  /** Its inexact calls leave its own class in the handle's cache of adapters. */
  public static final class Plugin implements Visitor {
    volatile int own;

    @Override
    public Object handleOfItsOwn(Class<?> kind) {
      try {
        return kind == VarHandle.class
            ? MethodHandles.lookup().findVarHandle(Plugin.class, "own", int.class)
            : AtomicIntegerFieldUpdater.newUpdater(Plugin.class, "own");
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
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

  /** Only its initialiser sets these fields, as far as bytecode shows. */
  static final class Replaced {
    private static VarHandle handle = first(VarHandle.class);
    private static AtomicIntegerFieldUpdater<Object> updater =
        first(AtomicIntegerFieldUpdater.class);

    static int run(Object target) {
      return (int) handle.get(target) // constant-handle: direct
          + updater.get(target); // constant-handle: direct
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

  private static Visitor lender;

  private final Map<String, WeakReference<Object>> watched = new TreeMap<>();
  int count;

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T first(Class<?> kind) {
    return (T) lender.handleOfItsOwn(kind);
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

  private Object replaceByReflection() throws ReflectiveOperationException {
    lender = plugin("replaced handles' loader");
    int sum = Replaced.run(lender) + Replaced.run(lender);
    lender = null;
    for (String name : List.of("handle", "updater")) {
      Field field = Replaced.class.getDeclaredField(name);
      field.setAccessible(true);
      field.set(null, null);
    }
    return sum;
  }

  private Object lendAVarHandle() throws ReflectiveOperationException {
    LendsAVarHandle lender = new LendsAVarHandle();
    watch("lent VarHandle", lender.handle);
    return lender.run(plugin("VarHandle's loader"), this);
  }

  @Override
  public String call() {
    Transcript steps = new Transcript();
    steps.add(this::lendAVarHandle).add(this::checkAHiddenClass).add(this::replaceByReflection);
    for (int attempt = 0; attempt < 3; attempt++) {
      System.gc();
    }
    watched.forEach(
        (name, reference) -> steps.add(() -> name + " freed: " + (reference.get() == null)));
    return steps.toString();
  }
}
