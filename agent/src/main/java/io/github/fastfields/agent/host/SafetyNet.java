package io.github.fastfields.agent.host;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps {@code sun.misc.Unsafe} working for the calls that are not rewritten, whatever the JDK has
 * made of it. By default they are let through, which overrides {@code
 * --sun-misc-unsafe-memory-access}. Under {@code strict=true} the runtime serves what the JDK
 * refuses.
 */
public final class SafetyNet implements ClassFileTransformer {
  private static final int FIRST_JDK_WITH_CHECK = 23;
  private static final String FLAG_PROPERTY = UnsafeUse.FLAG_PROPERTY;

  private final Instrumentation instrumentation;
  private final AgentHost host;
  private final Log log;
  private final NetCalls calls = new NetCalls(this);
  private final @Nullable String flag = System.getProperty(FLAG_PROPERTY);

  private volatile UnsafePatch.@Nullable Mode mode;
  private volatile boolean noting;

  /** Members can be added only as the class first loads, and must then be added every time. */
  private volatile boolean sawFirstLoad;

  /** Null unless the class is patched as {@link #mode} says. */
  private volatile UnsafePatch.@Nullable Patched patched;

  public SafetyNet(Instrumentation instrumentation, AgentHost host, Log log) {
    this.instrumentation = instrumentation;
    this.host = host;
    this.log = log;
  }

  public static boolean jdkChecksUnsafe() {
    return Runtime.version().feature() >= FIRST_JDK_WITH_CHECK;
  }

  public NetCalls calls() {
    return calls;
  }

  /** Whether every call of Unsafe is let through. */
  public boolean isOpen() {
    return mode == UnsafePatch.Mode.OPEN && patched != null;
  }

  /** Whether some use of Unsafe may fail to link, unless it is rewritten. */
  public boolean mayLackMembers() {
    UnsafePatch.Patched now = patched;
    return mode != null && (now == null || (now.lacksMembers() && !sawFirstLoad));
  }

  /** Whether the runtime, and not the JDK, has been serving an operation's calls. */
  boolean serves(Operation operation) {
    UnsafePatch.Patched now = patched;
    return mode == UnsafePatch.Mode.SERVING
        && now != null
        && (Bridge.hasRefused()
            || modeOfJdk().equals("deny")
            || !now.shape().forwards(operation.name(), operation.descriptor()));
  }

  /** What the JDK would do without the net. This is for reports and hints, and decides nothing. */
  public String modeOfJdk() {
    UnsafePatch.Patched now = patched;
    if (now != null && !now.shape().forwards("getInt", "(Ljava/lang/Object;J)I")) {
      return "deny";
    }
    String own = mode == null ? null : JdkMode.read();
    if (own != null || flag != null) {
      return own != null ? own : String.valueOf(flag);
    }
    return Runtime.version().feature() > FIRST_JDK_WITH_CHECK ? "warn" : "allow";
  }

  /**
   * Patches Unsafe, or changes the patch.
   *
   * @param attached whether the program was running before the agent
   */
  public synchronized void set(boolean open, boolean note, boolean attached) {
    Optional<Module> module = ModuleLayer.boot().findModule("jdk.unsupported");
    UnsafePatch.Mode wanted = open ? UnsafePatch.Mode.OPEN : UnsafePatch.Mode.SERVING;
    if (!jdkChecksUnsafe() || module.isEmpty() || (wanted == mode && note == noting)) {
      return;
    }
    boolean first = mode == null;
    boolean wasOpen = isOpen();
    mode = wanted;
    noting = note;
    patched = null;
    if (first) {
      host.exportInternalsTo(module.get());
      instrumentation.addTransformer(this, instrumentation.isRetransformClassesSupported());
    }
    // Loading the class is enough if nothing else has loaded it, and is much quicker.
    Class<?> unsafe = Class.forName(module.get(), "sun.misc.Unsafe");
    if (unsafe != null && !(first && sawFirstLoad)) {
      retransform(unsafe);
    }
    announce(wasOpen);
    if (first) {
      tellOfTrouble(attached);
    }
  }

  /** Libraries such as Netty read the property to decide whether to use Unsafe. */
  private void announce(boolean wasOpen) {
    if (isOpen() || (wasOpen && flag != null)) {
      System.setProperty(FLAG_PROPERTY, isOpen() ? "allow" : flag);
    } else if (wasOpen) {
      System.clearProperty(FLAG_PROPERTY);
    }
  }

  private void tellOfTrouble(boolean attached) {
    String reflection =
        " fastfields rewrites every use that it can see, but reflection on Unsafe is up to the JDK.";
    String order = " List -javaagent:fastfields.jar first, before other agents.";
    if (patched == null && sawFirstLoad) {
      log.problem(
          "this JDK's sun.misc.Unsafe cannot be patched." + reflection + " Upgrade fastfields.");
    } else if (mayLackMembers()) {
      log.problem(
          "sun.misc.Unsafe was loaded before this agent, too early to be restored."
              + reflection
              + order);
    } else if (!sawFirstLoad && !attached && !modeOfJdk().equals("allow")) {
      log.problem(
          "an earlier agent or an AOT cache loaded sun.misc.Unsafe, and the JDK may have warned about or refused its calls."
              + order
              + " Train a cache with the agent.");
    }
  }

  /** Applies the patch again, without the hooks of the methods that are no longer watched. */
  synchronized void retransform(Class<?> unsafe) {
    UnsafePatch.Patched before = patched;
    try {
      instrumentation.retransformClasses(unsafe);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError refused) {
      patched = before;
    }
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    UnsafePatch.Mode wanted = mode;
    if (loader != null || wanted == null || !UnsafeShape.UNSAFE.equals(name)) {
      return null;
    }
    sawFirstLoad |= redefined == null;
    try {
      UnsafePatch.Patched result =
          UnsafePatch.apply(bytes, wanted, sawFirstLoad, noting ? calls : null);
      patched = result;
      return result.bytes();
    } catch (RuntimeException unreadable) {
      return null;
    }
  }
}
