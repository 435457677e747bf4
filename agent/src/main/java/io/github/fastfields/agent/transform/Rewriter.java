package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.agent.host.Log;
import io.github.fastfields.agent.host.Origin;
import io.github.fastfields.agent.host.SafetyNet;
import io.github.fastfields.agent.host.SiteRegister;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.runtime.host.JdkModules;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Rewrites classes as they load. A class that it cannot rewrite loads unchanged, and it says so.
 */
public final class Rewriter implements ClassFileTransformer {
  private static final int NAME_ATTEMPTS = 64;

  private final SiteRegister findings;
  private final Log log;
  private final Companions companions = new Companions();
  private final Redefinitions redefinitions = new Redefinitions();
  private volatile Settings settings;

  private record Settings(Transformer forNew, Transformer forLoaded, AgentOptions options) {
    Settings(AgentOptions options, Target target) {
      this(
          new Transformer(options.rewriting(), target),
          new Transformer(options.rewriting(), target.withFixedMembers()),
          options);
    }
  }

  public Rewriter(SiteRegister findings, Log log, AgentOptions options, Target target) {
    this.findings = findings;
    this.log = log;
    this.settings = new Settings(options, target);
  }

  public void follow(AgentOptions options, Target target) {
    settings = new Settings(options, target);
  }

  /** Whether a class is the application's: not the JDK's, the agent's, or reflection's. */
  public static boolean isCandidate(Module module, @Nullable ClassLoader loader) {
    if (module.isNamed()) {
      return !JdkModules.contain(module);
    }
    return loader == null
        || (loader != Rewriter.class.getClassLoader()
            && !loader.getClass().getName().equals("jdk.internal.reflect.DelegatingClassLoader"));
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String givenName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (!isCandidate(module, loader)) {
      return null;
    }
    String name = givenName == null ? nameIn(bytes) : givenName;
    try {
      if (redefined == null && !settings.forNew().mayFindSites(bytes)) {
        if (settings.options().reportsAtExit()) {
          note(Origin.of(loader, domain), name, bytes);
        }
        return null;
      }
      Headroom.require();
      return transform(loader, name, redefined != null, domain, bytes);
    } catch (StackOverflowError | OutOfMemoryError full) {
      // Even printing could spoil a class of the JDK now. The safety net serves this one.
      findings.addMissed(name);
      return null;
    } catch (RuntimeException | Error problem) {
      // The JVM would swallow it.
      log.problem(name.replace('/', '.') + " is not rewritten (" + problem + "). Exclude it.");
      return null;
    }
  }

  private void note(Origin origin, String name, byte[] bytes) {
    findings.addOrigin(origin.name());
    if (settings.options().strict() && SafetyNet.jdkChecksUnsafe()) {
      findings.lookForFlagIn(origin.name(), name, bytes);
    }
  }

  private byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      String name,
      boolean isLoaded,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    byte[] repeated = isLoaded ? redefinitions.repeat(loader, name, bytes) : null;
    if (repeated != null) {
      return repeated;
    }
    Origin origin = Origin.of(loader, domain);
    Result result = rewrite(loader, name, domain, origin, bytes, isLoaded);
    report(origin, name, result);
    if (settings.options().reportsAtExit()) {
      note(origin, name, bytes);
    }
    byte[] rewritten = result.classes().get(name);
    if (isLoaded) {
      return redefinitions.complete(loader, name, bytes, rewritten);
    }
    if (rewritten != null) {
      redefinitions.remember(loader, name, bytes, rewritten);
    }
    return rewritten;
  }

  /** What rewriting a loaded class would do. Nothing is defined or reported. */
  public Result preview(Class<?> loaded, byte[] bytes) {
    Origin origin = Origin.of(loaded);
    return settings.forLoaded().transform(loaded.getName(), bytes, origin.name());
  }

  private Result rewrite(
      @Nullable ClassLoader loader,
      String name,
      @Nullable ProtectionDomain domain,
      Origin origin,
      byte[] bytes,
      boolean isLoaded) {
    Transformer transformer = isLoaded ? settings.forLoaded() : settings.forNew();
    Result result = transformer.transform(name, bytes, origin.name());
    try {
      // Companions are named for the checksum of the input, so padding it gives a fresh name.
      for (int padding = 1; !defineCompanions(loader, domain, result); padding++) {
        if (padding == NAME_ATTEMPTS) {
          throw new LinkageError("too many versions of the class");
        }
        byte[] padded = Arrays.copyOf(bytes, bytes.length + padding);
        result = transformer.transform(name, padded, origin.name());
      }
    } catch (Throwable problem) {
      String cause = "Its loader did not accept a companion class (" + problem + ").";
      Failure failure =
          new Failure(origin.name(), name.replace('/', '.'), cause, "Exclude the class.");
      return result.discarded(Reason.CLASS_FAILED, failure);
    }
    dump(result);
    return result;
  }

  private boolean defineCompanions(
      @Nullable ClassLoader loader, @Nullable ProtectionDomain domain, Result result)
      throws Throwable {
    for (Map.Entry<String, byte[]> entry : result.classes().entrySet()) {
      if (entry.getKey().contains(Companion.MARKER)
          && !companions.define(loader, entry.getKey(), entry.getValue(), domain)) {
        return false;
      }
    }
    return true;
  }

  public void report(Origin origin, String name, Result result) {
    if (settings.options().reportsAtExit()) {
      findings.add(origin.name(), name, result);
    }
    Failure failure = result.failure();
    if (failure != null) {
      String state = result.changed() ? "is rewritten in part. " : "is not rewritten. ";
      String what = failure.className() + " (" + failure.origin() + ") " + state;
      log.problem(what + failure.cause() + " " + failure.remedy());
    }
  }

  private void dump(Result result) {
    Path folder = settings.options().dump();
    if (folder == null) {
      return;
    }
    try {
      for (Map.Entry<String, byte[]> entry : result.classes().entrySet()) {
        // The JVM has not checked the name yet.
        Path file = folder.resolve(entry.getKey() + ".class").normalize();
        if (file.startsWith(folder.normalize())) {
          Files.createDirectories(file.getParent());
          Files.write(file, entry.getValue());
        }
      }
    } catch (IOException | InvalidPathException e) {
      log.problem("cannot dump a class into " + folder + " (" + e + "); check the folder.");
    }
  }

  /** A loader need not say which class it is defining. */
  private static String nameIn(byte[] bytes) {
    try {
      return new ClassReader(bytes).getClassName();
    } catch (RuntimeException malformed) {
      return "(unnamed)";
    }
  }
}
