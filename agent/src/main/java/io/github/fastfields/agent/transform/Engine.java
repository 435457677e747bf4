package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.FirstLink;
import io.github.fastfields.agent.host.AgentHost;
import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.agent.host.Bridge;
import io.github.fastfields.agent.host.SafetyNet;
import io.github.fastfields.agent.host.SiteRegister;
import io.github.fastfields.agent.report.ExitReport;
import io.github.fastfields.runtime.Linker;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.ValueClasses;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.Mode;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The agent's second stage, of which a JVM has one: its parts, and the options they follow. */
final class Engine implements Function<Object[], Object> {
  /** The name under which another copy of the agent calls the bridge. No Unsafe method has it. */
  private static final String CONFIGURE = "configure";

  private final FirstStage first;
  private final AgentHost host;
  private final SiteRegister sites = new SiteRegister();
  private final SafetyNet net;
  private final boolean offsetsAreComputed;
  private final Rewriter rewriter;

  private AgentOptions options;
  private @Nullable ExitReport exitReport;

  /**
   * Takes over the classes that load from now on.
   *
   * @param attached whether the program is already running
   * @throws IllegalArgumentException if the options are wrong, and then nothing has changed
   */
  Engine(FirstStage first, String text, boolean attached) {
    this.first = first;
    Instrumentation instrumentation = first.instrumentation;
    options = parse(text);
    if (!options.link()) {
      // Where that is enough, ASM is not loaded until a class needs it.
      first.openUnsafe(attached);
    }
    host = new AgentHost(instrumentation, first.log, options);
    // The JVM's first change to a module loads classes of its own, and doing that from inside a
    // transformer ends in a ClassCircularityError.
    host.open(Object.class);
    offsetsAreComputed =
        first.metEarlierOffsets
            && SafetyNet.jdkChecksUnsafe()
            && EarlierOffsets.areComputed(instrumentation, host);
    if (offsetsAreComputed) {
      first.log.problem(
          "a rewritten jar has already computed field offsets, which must never reach the JVM, so"
              + " the safety net stays off and the last resort is refused. Start fastfields first,"
              + " with -javaagent.");
    } else {
      host.exportInternalsTo(Engine.class.getModule());
    }
    Environment.install(host);
    net = new SafetyNet(instrumentation, host, first.log, first.flag, first.hasOpenedUnsafe);
    try {
      Bridge.define(this);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("fastfields cannot start on this JDK", e);
    }
    rewriter = new Rewriter(sites, first.log, options, follow(attached));
    // Transformers that can retransform run after all others, whatever the order of the flags. So
    // JaCoCo, which knows a class by the checksum of its file, always sees that file.
    instrumentation.addTransformer(rewriter, instrumentation.isRetransformClassesSupported());
  }

  /** Rewrites the classes that loaded before the engine. */
  void catchUp() {
    PerLoader<byte[]> backlog = first.backlog.close();
    if (backlog != null) {
      new LoadedClasses(first.instrumentation, rewriter).rewrite(backlog);
    }
  }

  private static AgentOptions parse(String text) {
    try {
      return AgentOptions.parse(text, null);
    } catch (UsageException wrong) {
      // The caller's loader has a UsageException class of its own.
      throw new IllegalArgumentException(wrong.getMessage());
    }
  }

  /** Passes the options of an agent that is listed again, or attached, to the running engine. */
  static void addOptions(
      Class<?> bridge, String text, boolean attached, Instrumentation instrumentation) {
    try {
      bridge
          .getMethod("link", Lookup.class, String.class, MethodType.class, Object.class)
          .invoke(null, null, CONFIGURE, null, new Object[] {text, attached, instrumentation});
    } catch (ReflectiveOperationException e) {
      if (e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException own) {
        throw own;
      }
      throw new IllegalStateException("the running fastfields agent failed", e);
    }
  }

  /** Receives the arguments of the bridge's {@code link}. */
  @Override
  public Object apply(Object[] call) {
    if (!call[1].equals(CONFIGURE)) {
      return Linker.link((Lookup) call[0], (String) call[1], (MethodType) call[2], call[3]);
    }
    Object[] message = (Object[]) call[3];
    // Any class can call the bridge, but only an agent has the JVM's Instrumentation.
    if (message.length < 3 || message[2].getClass() != first.instrumentation.getClass()) {
      throw new IllegalArgumentException("another release of fastfields is already running");
    }
    add((String) message[0], (Boolean) message[1]);
    return CONFIGURE;
  }

  private synchronized void add(String text, boolean attached) {
    AgentOptions merged = parse(options.withAbsolutePaths() + "," + text);
    if (attached
        && (merged.mode() != options.mode()
            || !merged.permits().sameAs(options.permits())
            || merged.reportsAtExit() != options.reportsAtExit())) {
      throw new IllegalArgumentException(
          "fastfields is already running in this JVM, and cannot change strict=, link= or permit=,"
              + " or begin to report now; give these options when it starts");
    }
    options = merged;
    rewriter.follow(options, follow(attached));
  }

  /** Brings the other parts in line with the options, and says what rewritten code may use. */
  private Target follow(boolean attached) {
    host.follow(options);
    if (exitReport == null && options.reportsAtExit()) {
      exitReport = new ExitReport(options, sites, host, net, first.log);
      exitReport.install(first.instrumentation);
    }
    if (exitReport != null) {
      exitReport.follow(options);
    }
    net.follow(options, offsetsAreComputed, attached);

    Set<Target.Jvm> jvm = new HashSet<>();
    if (!SafetyNet.jdkChecksUnsafe()) {
      jvm.add(Target.Jvm.ALLOWS_UNSAFE);
    }
    if (net.mayLackMembers()) {
      jvm.add(Target.Jvm.MAY_LACK_MEMBERS);
    }
    if (ValueClasses.MAY_FLATTEN) {
      jvm.add(Target.Jvm.MAY_FLATTEN_FIELDS);
    }
    if (lacksC2(host.jvmArguments())) {
      jvm.add(Target.Jvm.C1_ONLY);
    }
    Mode mode = net.needsEverySiteLinked() && !options.link() ? Mode.LINK : options.mode();
    if (mode.linksUnsafe() || ValueClasses.MAY_FLATTEN) {
      FirstLink.rehearse();
    }
    return new Target(mode, Bridge.NAME, true, jvm);
  }

  /** No API tells, and {@code java.vm.info} does so only up to JDK 26. */
  static boolean lacksC2(List<String> jvmArguments) {
    boolean stopsEarly = false;
    boolean isTiered = true;
    boolean isQuickOnly = false;
    for (String argument : jvmArguments) {
      // An option from a -XX:Flags file has no prefix.
      String option = argument.startsWith("-XX:") ? argument.substring(4) : argument;
      if (option.startsWith("TieredStopAtLevel=")) {
        stopsEarly = !option.endsWith("=4");
      } else if (option.startsWith("CompilationMode=")) {
        isQuickOnly = option.endsWith("=quick-only");
      } else if (option.endsWith("TieredCompilation")) {
        isTiered = option.startsWith("+");
      }
    }
    return (stopsEarly && isTiered)
        || isQuickOnly
        || jvmArguments.contains("-Xint")
        || System.getProperty("java.vm.info", "").contains("emulated-client")
        || System.getProperty("java.vm.name", "").contains("Client");
  }
}
