package io.github.fastfields.it.rules;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Vector;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;

/**
 * Prints what a class loader is asked for while sites of the speed rules run for the first time.
 */
public final class QuietLoaderProgram extends ClassLoader {
  private static final String SITES = QuietLoaderProgram.class.getName() + "$Sites";

  private final List<String> requests = new ArrayList<>();

  /** Its constructor has used every JDK class that the original sites need. */
  @SuppressWarnings({
    "AtomicFieldUpdaterNotStaticFinal",
    "ReferenceEquality",
    "JdkObsolete",
    "NonFinalStaticField",
    "FieldCanBeFinal",
    "UnusedVariable",
    "ReturnValueIgnored"
  })
  public static final class Sites implements IntSupplier {
    private static AtomicIntegerFieldUpdater<Sites> fixed =
        AtomicIntegerFieldUpdater.newUpdater(Sites.class, "count");
    static Object escaped;

    private final AtomicIntegerFieldUpdater<Sites> given;
    private final VarHandle lent;
    private final Class<?> type = Sites.class;
    private volatile int count;

    public Sites() throws ReflectiveOperationException {
      this("count");
    }

    private Sites(String name) throws ReflectiveOperationException {
      this(
          AtomicIntegerFieldUpdater.newUpdater(Sites.class, name),
          MethodHandles.lookup().findVarHandle(Sites.class, name, int.class));
    }

    @SuppressWarnings("StaticAssignmentInConstructor")
    private Sites(AtomicIntegerFieldUpdater<Sites> given, VarHandle lent) {
      this.given = given;
      this.lent = lent;
      int linked = (int) lent.getAndAdd(this, 0);
      escaped = new Object[] {new Vector<>(), new StringBuffer()};
    }

    private void require(Object o) {
      type.cast(o);
    }

    @Override
    public int getAsInt() {
      Object self = this;
      if (self.getClass() != type) {
        require(self);
      }
      Vector<Object> local = new Vector<>();
      local.addElement(self);
      fixed.addAndGet(this, local.size());
      given.addAndGet(this, new StringBuffer().append('x').length());
      return (int) lent.getAndAdd(this, 1) + 1;
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    requests.add(name);
    if (!name.equals(SITES)) {
      return super.loadClass(name, resolve);
    }
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    QuietLoaderProgram loader = new QuietLoaderProgram();
    IntSupplier sites = (IntSupplier) loader.loadClass(SITES).getConstructor().newInstance();
    loader.requests.clear();
    int count = 0;
    for (int call = 0; call < 3; call++) {
      count = sites.getAsInt();
    }
    System.out.println(count + " " + loader.requests);
  }
}
