package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.agent.host.Log;
import io.github.fastfields.agent.host.Origin;
import io.github.fastfields.agent.host.SiteRegister;
import io.github.fastfields.runtime.host.Headroom;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.Companion;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites classes as they load. A class that it cannot rewrite loads unchanged, and it says so.
 */
final class Rewriter implements ClassFileTransformer {
  private static final int NAME_ATTEMPTS = 64;

  private final SiteRegister findings;
  private final Log log;
  private final Companions companions = new Companions();
  private final Redefinitions redefinitions = new Redefinitions();
  private volatile Plan plan;

  private record Plan(AgentOptions options, Target target, @Nullable Dump dump) {
    Transformer transformer(boolean isLoaded) {
      return new Transformer(options.rewriting(), isLoaded ? target.withFixedMembers() : target);
    }
  }

  /**
   * Null for the default rules, which are not loaded until a class passes the {@link Prefilter}.
   */
  private volatile @Nullable Transformer otherRules;

  Rewriter(SiteRegister findings, Log log, AgentOptions options, Target target) {
    this.findings = findings;
    this.log = log;
    follow(options, target);
    // This is called as JDK classes load, so it must not be the first to need one.
    transform(Object.class.getModule(), null, "", null, null, Backlog.UNSEEN);
  }

  void follow(AgentOptions options, Target target) {
    Dump dump = options.dump() == null ? null : new Dump(options.dump(), log);
    plan = new Plan(options, target, dump);
    boolean onlyDefaults = Options.DEFAULT.rules().containsAll(options.rewriting().rules());
    otherRules = onlyDefaults ? null : plan.transformer(false);
  }

  boolean linksUnsafe() {
    return plan.target().mode().linksUnsafe();
  }

  private boolean mayFindSites(byte[] bytes) {
    Transformer rules = otherRules;
    return rules == null ? Prefilter.passes(bytes) : rules.mayFindSites(bytes);
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String givenName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (!Backlog.isApplications(module, loader)) {
      return null;
    }
    String name = givenName == null ? "(unnamed)" : givenName;
    try {
      name = givenName == null ? nameIn(bytes) : name;
      if (redefined == null && !mayFindSites(bytes)) {
        if (plan.options().reportsAtExit()) {
          findings.addOrigin(Origin.of(loader, domain).name());
        }
        return null;
      }
      Headroom.require();
      return transform(loader, name, redefined != null, domain, bytes);
    } catch (StackOverflowError | OutOfMemoryError full) {
      // Even printing could leave a class of the JDK uninitialisable now. This class's calls go to
      // the patched Unsafe.
      findings.addMissed(name);
      return null;
    } catch (RuntimeException | Error problem) {
      // The JVM would swallow it.
      log.problem(name.replace('/', '.') + " is not rewritten (" + problem + "). Exclude it.");
      return null;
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
  Result preview(Class<?> loaded, byte[] bytes) {
    if (!mayFindSites(bytes)) {
      return Result.UNTOUCHED;
    }
    Origin origin = Origin.of(loaded);
    return plan.transformer(true).transform(loaded.getName(), bytes, origin.name());
  }

  private Result rewrite(
      @Nullable ClassLoader loader,
      String name,
      @Nullable ProtectionDomain domain,
      Origin origin,
      byte[] bytes,
      boolean isLoaded) {
    Transformer transformer = plan.transformer(isLoaded);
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
    Dump dump = plan.dump();
    if (dump != null) {
      dump.write(result.classes());
    }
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

  void report(Origin origin, String name, Result result) {
    if (plan.options().reportsAtExit()) {
      findings.add(origin.name(), name, result);
    }
    Failure failure = result.failure();
    if (failure != null) {
      String state = result.changed() ? "is rewritten in part. " : "is not rewritten. ";
      String what = failure.className() + " (" + failure.origin() + ") " + state;
      log.problem(what + failure.cause() + " " + failure.remedy());
    }
  }

  /** A loader need not say which class it is defining. */
  private static String nameIn(byte[] bytes) {
    try {
      return new AnyVersionReader(bytes).getClassName();
    } catch (RuntimeException malformed) {
      return "(unnamed)";
    }
  }
}
