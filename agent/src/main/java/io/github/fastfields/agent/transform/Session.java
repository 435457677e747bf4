package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.FirstLink;
import io.github.fastfields.agent.host.AgentHost;
import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.agent.host.Bridge;
import io.github.fastfields.agent.host.Log;
import io.github.fastfields.agent.host.NetCalls;
import io.github.fastfields.agent.host.SafetyNet;
import io.github.fastfields.agent.host.SiteRegister;
import io.github.fastfields.agent.report.ExitReport;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.Mode;
import io.github.fastfields.transformers.model.Target;
import java.lang.instrument.Instrumentation;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The running agent: its parts, and the options that they follow. */
final class Session {
  private final Instrumentation instrumentation;
  private final AgentHost host;
  private final Log log;
  private final SiteRegister sites = new SiteRegister();
  private final SafetyNet net;

  private AgentOptions options;
  private boolean offsetsAreComputed;
  private @Nullable Rewriter rewriter;
  private @Nullable ExitReport exitReport;

  Session(Instrumentation instrumentation, AgentHost host, Log log, AgentOptions options) {
    this.instrumentation = instrumentation;
    this.host = host;
    this.log = log;
    this.options = options;
    this.net = new SafetyNet(instrumentation, host, log);
  }

  NetCalls netCalls() {
    return net.calls();
  }

  /** Takes over. {@code attached} says whether the program is already running. */
  synchronized void start(boolean attached) {
    offsetsAreComputed =
        SafetyNet.jdkChecksUnsafe() && EarlierOffsets.areComputed(instrumentation, host);
    if (offsetsAreComputed) {
      log.problem(
          "a rewritten jar has already computed field offsets, which must never reach the JVM, so the safety"
              + " net stays off and the last resort is refused. Start fastfields first, with -javaagent.");
    } else {
      host.exportInternalsTo(Session.class.getModule());
    }
    apply(attached);
  }

  /** Adds the options of an agent that is listed again, or attached to this JVM. */
  synchronized void add(String text, boolean attached) {
    AgentOptions merged = AgentOptions.parse(options.withAbsolutePaths() + "," + text, null);
    if (attached
        && (merged.strict() != options.strict()
            || merged.link() != options.link()
            || merged.permits().entries().size() != options.permits().entries().size()
            || merged.reportsAtExit() != options.reportsAtExit())) {
      throw new UsageException(
          "fastfields is already running in this JVM, and cannot change strict=, link= or permit=, or begin to report"
              + " now; give these options when it starts");
    }
    options = merged;
    apply(attached);
  }

  private void apply(boolean attached) {
    host.follow(options);
    if (exitReport == null && options.reportsAtExit()) {
      exitReport = new ExitReport(options, sites, host, net, log);
      exitReport.install(instrumentation);
    }
    if (exitReport != null) {
      exitReport.follow(options);
    }
    net.set(
        !options.strict() && !offsetsAreComputed,
        options.reportsAtExit() && options.link(),
        attached);
    Target target = target();
    if (target.mode().linksUnsafe()) {
      FirstLink.rehearse();
    }
    if (rewriter == null) {
      rewriter = new Rewriter(sites, log, options, target);
      new LoadedClasses(instrumentation, rewriter).takeOver();
    } else {
      rewriter.follow(options, target);
    }
  }

  private Target target() {
    if (!SafetyNet.jdkChecksUnsafe()) {
      return new Target(Mode.DEFAULT, Bridge.NAME, true, Set.of(Target.Jvm.ALLOWS_UNSAFE));
    }
    Set<Target.Jvm> jvm = new HashSet<>();
    if (net.mayLackMembers()) {
      jvm.add(Target.Jvm.MAY_LACK_MEMBERS);
    }
    // How HotSpot describes itself under -XX:TieredStopAtLevel=1.
    if (System.getProperty("java.vm.info", "").contains("emulated-client")) {
      jvm.add(Target.Jvm.C1_ONLY);
    }
    boolean links = options.link() || !net.isOpen() || net.mayLackMembers();
    Mode mode = options.strict() ? Mode.STRICT : links ? Mode.LINK : Mode.DEFAULT;
    return new Target(mode, Bridge.NAME, true, jvm);
  }
}
