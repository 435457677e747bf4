package io.github.fastfields.agent.host;

import io.github.fastfields.runtime.backend.ValueClasses;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps {@code sun.misc.Unsafe} working for the calls that are not rewritten, whatever the JDK has
 * made of it. This overrides {@code --sun-misc-unsafe-memory-access}. Under {@code strict=true},
 * and for a report, every call goes to the runtime, which knows a last resort when it sees one.
 */
public final class SafetyNet implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final AgentHost host;
  private final Log log;
  private final @Nullable String flag;
  private final boolean isOpenAlready;

  /** Null for as long as Unsafe has needed no patch from here. */
  private volatile UnsafePatch.@Nullable Linked linked;

  private volatile boolean noting;
  private volatile boolean mayRefuse;

  /** Members can be added only as the class first loads, and must then be added every time. */
  private volatile boolean sawFirstLoad;

  /** Null unless the class is patched as {@link #linked} says. */
  private volatile UnsafePatch.@Nullable Patched patched;

  /**
   * Makes a net that is not yet in force.
   *
   * @param flag the value of {@code --sun-misc-unsafe-memory-access}
   * @param isOpenAlready whether the first stage has made every member of Unsafe work
   */
  public SafetyNet(
      Instrumentation instrumentation,
      AgentHost host,
      Log log,
      @Nullable String flag,
      boolean isOpenAlready) {
    this.instrumentation = instrumentation;
    this.host = host;
    this.log = log;
    this.flag = flag;
    this.isOpenAlready = isOpenAlready;
  }

  public static boolean jdkChecksUnsafe() {
    return Runtime.version().feature() >= JdkMode.FIRST_JDK_WITH_CHECK;
  }

  /** Whether the JDK's check is off, and no policy has taken its place. */
  public boolean isOpen() {
    return linked == null ? isOpenAlready : jdkChecksUnsafe() && !mayRefuse && patched != null;
  }

  /** Whether the user asked for {@code deny} on the command line, and does not get it. */
  public boolean overridesDeny() {
    return isOpen() && "deny".equals(flag);
  }

  /** Whether some use of Unsafe may fail, unless it is rewritten. */
  public boolean mayLackMembers() {
    UnsafePatch.Patched now = patched;
    return linked != null
        && jdkChecksUnsafe()
        && (now == null || (now.lacksMembers() && !sawFirstLoad));
  }

  /** Whether a site that is kept would fail, or be no faster than a linked one. */
  public boolean needsEverySiteLinked() {
    return mayLackMembers() || linked == UnsafePatch.Linked.ALL;
  }

  /** Whether calls by reflection and by handles are noted for the report. */
  public boolean notesCallers() {
    return noting && patched != null;
  }

  /** What the JDK would do without the net. This is for reports and hints, and decides nothing. */
  public String modeOfJdk() {
    UnsafePatch.Patched now = patched;
    if (now != null && !now.shape().forwards("getInt", "(Ljava/lang/Object;J)I")) {
      return "deny";
    }
    String own = linked != null || isOpenAlready ? JdkMode.read() : null;
    if (own != null || flag != null) {
      return own != null ? own : String.valueOf(flag);
    }
    return Runtime.version().feature() > JdkMode.FIRST_JDK_WITH_CHECK ? "warn" : "allow";
  }

  /**
   * Patches Unsafe as the options need it, or changes the patch.
   *
   * @param attached whether the program was running before the agent
   */
  public synchronized void follow(
      AgentOptions options, boolean offsetsAreComputed, boolean attached) {
    boolean note = host.notesCallers();
    mayRefuse = options.strict() || offsetsAreComputed;
    UnsafePatch.Linked wanted =
        mayRefuse || note
            ? UnsafePatch.Linked.ALL
            : ValueClasses.MAY_FLATTEN
                ? UnsafePatch.Linked.REFERENCE_ACCESSES
                : UnsafePatch.Linked.NONE;
    boolean first = linked == null;
    boolean isAsWanted =
        first
            ? wanted == UnsafePatch.Linked.NONE && (isOpenAlready || !jdkChecksUnsafe())
            : wanted == linked;
    Optional<Module> module = ModuleLayer.boot().findModule("jdk.unsupported");
    if (module.isEmpty() || (isAsWanted && note == noting)) {
      return;
    }
    // A site begins to note callers only as it links, so a new report needs the patch again.
    linked = wanted;
    noting = note;
    patched = null;
    if (first) {
      host.exportInternalsTo(module.get());
      instrumentation.addTransformer(this, instrumentation.isRetransformClassesSupported());
    }
    // Loading the class is enough if nothing else has loaded it, and is much quicker.
    Class<?> unsafe = Class.forName(module.get(), "sun.misc.Unsafe");
    if (unsafe != null && !(first && sawFirstLoad)) {
      try {
        instrumentation.retransformClasses(unsafe);
      } catch (UnmodifiableClassException | RuntimeException | LinkageError refused) {
        patched = null;
      }
    }
    if (patched != null && jdkChecksUnsafe() && !offsetsAreComputed) {
      // Libraries such as Netty read it to decide whether to use Unsafe. They must decide the same
      // under a policy as in the run that the policy's permits came from.
      System.setProperty(UnsafeUse.FLAG_PROPERTY, "allow");
    }
    if (first) {
      tellOfTrouble(attached);
    }
  }

  private void tellOfTrouble(boolean attached) {
    String reflection =
        " fastfields rewrites every use that it can see, but reflection on Unsafe is up to the JDK.";
    if (patched == null && sawFirstLoad) {
      log.problem(
          "this JDK's sun.misc.Unsafe cannot be patched." + reflection + " Upgrade fastfields.");
    } else if (patched == null || mayLackMembers()) {
      log.problem(
          "sun.misc.Unsafe was loaded before this agent, too early to be restored."
              + reflection
              + JdkMode.LIST_FIRST);
    } else if (!sawFirstLoad && !attached && !isOpenAlready) {
      JdkMode.tellIfTooLate(log, modeOfJdk());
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
    UnsafePatch.Linked wanted = linked;
    if (loader != null || wanted == null || !UnsafeShape.UNSAFE.equals(name)) {
      return null;
    }
    sawFirstLoad |= redefined == null;
    try {
      UnsafePatch.Patched result = UnsafePatch.apply(bytes, wanted, sawFirstLoad);
      patched = result;
      return result.bytes();
    } catch (RuntimeException unreadable) {
      return null;
    }
  }
}
