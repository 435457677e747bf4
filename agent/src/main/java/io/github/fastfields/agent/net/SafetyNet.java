package io.github.fastfields.agent.net;

import static io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse.FLAG_PROPERTY;

import io.github.fastfields.agent.host.Log;
import io.github.fastfields.runtime.link.RealUnsafe;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets calls that have no rewritten site, and the last resort, through {@code sun.misc.Unsafe}'s
 * own check. This overrides {@code --sun-misc-unsafe-memory-access}. When the net is not wanted and
 * the JDK denies, it only tells of the calls that the JDK refuses.
 */
public final class SafetyNet implements ClassFileTransformer {
  private static final int FIRST_JDK_WITH_CHECK = 23;

  private final Instrumentation instrumentation;
  private final Log log;
  private final NetCalls calls;
  private final @Nullable String flag = System.getProperty(FLAG_PROPERTY);
  private boolean registered;
  private volatile boolean wanted;
  private volatile boolean noting;
  private volatile boolean inPlace;
  private volatile boolean current;

  public SafetyNet(Instrumentation instrumentation, Log log) {
    this.instrumentation = instrumentation;
    this.log = log;
    this.calls = new NetCalls(this, log);
  }

  public static boolean jdkChecksUnsafe() {
    return Runtime.version().feature() >= FIRST_JDK_WITH_CHECK;
  }

  public NetCalls calls() {
    return calls;
  }

  public boolean isInPlace() {
    return inPlace;
  }

  /** What the JDK would do without the net. */
  public String modeOfJdk() {
    if (flag != null) {
      return flag;
    }
    return Runtime.version().feature() > FIRST_JDK_WITH_CHECK ? "warn" : "allow";
  }

  public synchronized void set(boolean want, boolean note) {
    Optional<Module> module = ModuleLayer.boot().findModule("jdk.unsupported");
    boolean unchanged =
        registered ? want == wanted && (!want || note == noting) : !want && !jdkDenies();
    if (unchanged || !jdkChecksUnsafe() || module.isEmpty()) {
      return;
    }
    if (want != inPlace && offsetsDependOnTheNet()) {
      log.problem(
          "field offsets are already in use, so the safety net stays "
              + (inPlace ? "on" : "off")
              + ". Start fastfields first, with -javaagent.");
      return;
    }
    wanted = want;
    noting = note;
    inPlace = false;
    current = false;
    if (!registered) {
      instrumentation.addTransformer(this, instrumentation.isRetransformClassesSupported());
      registered = true;
    }
    // Loading the class is enough if nothing else has loaded it, and is much quicker.
    Class<?> unsafe = Class.forName(module.get(), "sun.misc.Unsafe");
    if (unsafe != null && !current) {
      retransform(unsafe);
    }
    announce();
  }

  private void announce() {
    if (inPlace || flag != null) {
      System.setProperty(FLAG_PROPERTY, inPlace ? "allow" : flag);
    } else {
      System.clearProperty(FLAG_PROPERTY);
    }
    if (wanted && !inPlace) {
      log.problem(
          "this JDK's sun.misc.Unsafe cannot be given the safety net, so fastfields runs as with"
              + " strict=true. Upgrade fastfields.");
    }
  }

  private boolean jdkDenies() {
    return modeOfJdk().equals("deny");
  }

  /** Under deny the net decides between real and computed offsets, and they must never mix. */
  private boolean offsetsDependOnTheNet() {
    if (!jdkDenies()) {
      return false;
    }
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getName().endsWith(RealUnsafe.VERDICT_CLASS)) {
        return true;
      }
    }
    return false;
  }

  /** Applies the patch again, without the hooks of the methods that are no longer watched. */
  public synchronized void retransform(Class<?> unsafe) {
    try {
      instrumentation.retransformClasses(unsafe);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError refused) {
      // The class stays as it was, and inPlace says how that is.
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
    if (loader != null || !"sun/misc/Unsafe".equals(name)) {
      return null;
    }
    current = true;
    if (!wanted) {
      return jdkDenies() ? UnsafePatch.tellingOfRefusals(bytes) : null;
    }
    byte[] patched = UnsafePatch.withoutCheck(bytes, noting ? calls : null);
    inPlace = patched != null;
    return patched;
  }
}
