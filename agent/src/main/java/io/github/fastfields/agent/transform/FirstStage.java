package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.Bridge;
import io.github.fastfields.agent.host.JdkMode;
import io.github.fastfields.agent.host.Log;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that an agent without options runs while the program starts. It makes Unsafe work, and notes
 * the classes that the {@link Engine} may rewrite later, from a thread of its own. Where an option
 * or this JVM needs more, it starts the engine at once.
 *
 * <p>Every class that it loads is a cost to every JVM, so it uses only constants of the others.
 */
public final class FirstStage
    implements BiPredicate<String, Boolean>, ClassFileTransformer, Runnable {
  /** Only the runtime of release 0.1 has this class. A jar may have relocated it. */
  private static final String FIRST_RUNTIME = "/runtime/table/CallShape";

  private static final String ENTRY_POINTS =
      FirstStage.class.getPackageName().replace(".transform", ".");

  private static final int ACC_IDENTITY = 0x20;

  static {
    Object[] handover = (Object[]) ((Supplier<?>) FirstStage.class.getClassLoader()).get();
    handover[0] = new FirstStage((Instrumentation) handover[0]);
  }

  final Instrumentation instrumentation;
  final Log log = new Log();
  final Backlog backlog = new Backlog();

  /** The value of {@code --sun-misc-unsafe-memory-access}, whose property the agent overwrites. */
  final @Nullable String flag = System.getProperty(UnsafeUse.FLAG_PROPERTY);

  /** Whether a rewritten jar has settled on real or computed offsets before the agent came. */
  boolean metEarlierOffsets;

  /** Whether this stage has removed Unsafe's check, which it then does whenever it sees it. */
  volatile boolean hasOpenedUnsafe;

  /** The private loader, which prepares for the engine or says that the jar has been replaced. */
  private final BooleanSupplier copyJar = (BooleanSupplier) FirstStage.class.getClassLoader();

  private volatile @Nullable Thread loadingUnsafe;
  private volatile boolean sawUnsafeLoad;
  private volatile boolean metFirstRuntime;
  private boolean hasTriedUnsafe;
  private boolean isWaiting;

  private FirstStage(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /**
   * Starts the agent, or adds to the options of one that is running. The caller holds the lock of
   * {@code Instrumentation.class}.
   *
   * @param attached whether the program is already running
   * @return whether the engine has yet to start
   */
  @Override
  public boolean test(String options, Boolean attached) {
    if (isWaiting && options.isEmpty()) {
      return true;
    } else if (isWaiting) {
      startEngine("", attached).catchUp();
    }
    Class<?> bridge = bridge();
    if (bridge != null) {
      Engine.addOptions(bridge, options, attached, instrumentation);
      return false;
    }
    watch();
    if (options.isEmpty() && openUnsafe(attached)) {
      ThreadGroup root = Thread.currentThread().getThreadGroup();
      // Programs count the threads of their own group, and wait for them.
      while (root.getParent() != null) {
        root = root.getParent();
      }
      Thread thread = new Thread(root, this, "fastfields", 0, false);
      thread.setContextClassLoader(null);
      thread.setDaemon(true);
      isWaiting = true;
      thread.start();
      return true;
    }
    try {
      startEngine(options, attached).catchUp();
    } catch (IllegalArgumentException wrongOptions) {
      instrumentation.removeTransformer(this);
      throw wrongOptions;
    }
    return false;
  }

  /** The bridge of an engine that runs in this JVM, whichever copy of the agent started it. */
  private static @Nullable Class<?> bridge() {
    return Class.forName(Object.class.getModule(), Bridge.NAME.replace('/', '.'));
  }

  private void watch() {
    // The transformer is called as JDK classes load, so it must not be the first to need one.
    Backlog.isApplications(Object.class.getModule(), null);
    Prefilter.passes(Backlog.UNSEEN);
    transform(Instrumentation.class.getModule(), null, "", null, null, Backlog.UNSEEN);
    instrumentation.addTransformer(this, instrumentation.isRetransformClassesSupported());
    Module base = Object.class.getModule();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getModule() != base
          && Backlog.isApplications(loaded.getModule(), loaded.getClassLoader())
          && instrumentation.isModifiableClass(loaded)
          && !loaded.getName().startsWith(ENTRY_POINTS)) {
        String name = loaded.getName().replace('.', '/');
        backlog.add(loaded.getClassLoader(), name, Backlog.UNSEEN);
        metEarlierOffsets |= loaded.getName().endsWith(EarlierOffsets.VERDICT);
        if (name.endsWith(FIRST_RUNTIME)) {
          tellOfFirstRuntime(loaded.getProtectionDomain());
        }
      }
    }
  }

  private boolean mayDoWithoutEngine() {
    // With value classes, String is marked as having identity, and Integer is not.
    boolean mayFlatten =
        ((String.class.getModifiers() ^ Integer.class.getModifiers()) & ACC_IDENTITY) != 0;
    return !mayFlatten && !metEarlierOffsets && instrumentation.isRetransformClassesSupported();
  }

  /** Removes Unsafe's check, once. Returns false if this JVM needs more, which the engine does. */
  boolean openUnsafe(boolean attached) {
    if (hasTriedUnsafe || !mayDoWithoutEngine()) {
      return hasOpenedUnsafe;
    }
    hasTriedUnsafe = true;
    Module module = ModuleLayer.boot().findModule("jdk.unsupported").orElse(null);
    if (Runtime.version().feature() < JdkMode.FIRST_JDK_WITH_CHECK || module == null) {
      return true;
    }
    loadingUnsafe = Thread.currentThread();
    try {
      Class<?> unsafe = Class.forName(module, "sun.misc.Unsafe");
      if (!sawUnsafeLoad) {
        // The JVM changes the module in a retransformation. If that is the first change to any
        // module, it loads classes that it is already loading: a ClassCircularityError.
        Set<Module> reads = Set.of(FirstStage.class.getModule());
        instrumentation.redefineModule(module, reads, Map.of(), Map.of(), Set.of(), Map.of());
        instrumentation.retransformClasses(unsafe);
        if (hasOpenedUnsafe && !attached) {
          JdkMode.tellIfTooLate(log);
        }
      }
    } catch (ClassFormatError | UnmodifiableClassException needsEngine) {
      hasOpenedUnsafe = false;
    } finally {
      loadingUnsafe = null;
    }
    if (hasOpenedUnsafe) {
      // Libraries such as Netty read the property to decide whether to use Unsafe.
      System.setProperty(UnsafeUse.FLAG_PROPERTY, "allow");
    }
    return hasOpenedUnsafe;
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (loader == null && "sun/misc/Unsafe".equals(name)) {
      return transformUnsafe(bytes, redefined == null);
    }
    if (name != null && redefined == null && Backlog.isApplications(module, loader)) {
      backlog.offer(loader, name, bytes);
      if (name.endsWith(FIRST_RUNTIME)) {
        tellOfFirstRuntime(domain);
      }
    }
    return null;
  }

  private byte @Nullable [] transformUnsafe(byte[] bytes, boolean isFirstLoad) {
    if (Thread.currentThread() != loadingUnsafe) {
      return hasOpenedUnsafe ? UnsafeCheck.removeFrom(bytes) : null;
    }
    sawUnsafeLoad |= isFirstLoad;
    byte[] open = UnsafeCheck.removeFrom(bytes);
    hasOpenedUnsafe = open != null;
    // Members can be put back only as the class first loads. So this load is made to fail, which
    // the JVM does not remember, and the engine loads the class again.
    return open == null && isFirstLoad ? new byte[1] : open;
  }

  private void tellOfFirstRuntime(@Nullable ProtectionDomain domain) {
    if (!metFirstRuntime) {
      metFirstRuntime = true;
      CodeSource source = domain == null ? null : domain.getCodeSource();
      URL location = source == null ? null : source.getLocation();
      log.problem(
          (location == null ? "a rewritten jar" : location.getPath())
              + " has the runtime of fastfields 0.1, which can lose data in copyMemory on JDK 25."
              + " Replace it with today's fastfields-runtime.jar, or rewrite the original again.");
    }
  }

  /** Starts the engine once the program's start-up is over. */
  @Override
  @SuppressWarnings("LockOnNonEnclosingClassLiteral")
  public void run() {
    try {
      backlog.await();
      Engine engine;
      synchronized (Instrumentation.class) {
        // After an upgrade of the jar, or beside another copy's engine, this stage is all there is.
        boolean starts = isWaiting && bridge() == null && copyJar.getAsBoolean();
        engine = starts ? new Engine(this, "", true) : null;
        isWaiting = false;
      }
      if (engine != null) {
        engine.catchUp();
      }
    } catch (SecurityException | VirtualMachineError notNow) {
      // The program runs as it would under allow.
    } catch (RuntimeException | LinkageError problem) {
      log.problem("Unsafe works, but classes are not rewritten (" + problem + ").");
    } finally {
      backlog.close();
    }
  }

  private Engine startEngine(String options, boolean attached) {
    if (!copyJar.getAsBoolean()) {
      throw new IllegalArgumentException(
          "fastfields.jar has been replaced since this JVM started; restart it with these options");
    }
    isWaiting = false;
    return new Engine(this, options, attached);
  }
}
