package io.github.fastfields.agent.start;

import io.github.fastfields.agent.host.AgentHost;
import io.github.fastfields.agent.host.Log;
import io.github.fastfields.agent.net.NetCalls;
import io.github.fastfields.agent.net.SafetyNet;
import io.github.fastfields.agent.options.AgentOptions;
import io.github.fastfields.agent.report.ExitReport;
import io.github.fastfields.agent.transform.LoadedClasses;
import io.github.fastfields.agent.transform.Rewriter;
import io.github.fastfields.agent.transform.SiteRegister;
import io.github.fastfields.transformers.UsageException;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The running agent: its parts, and the options that they follow. */
public final class Session {
  private final AgentHost host;
  private final Log log;
  private final SiteRegister findings = new SiteRegister();
  private final SafetyNet net;
  private final Rewriter rewriter;
  private final LoadedClasses loadedClasses;
  private @Nullable AgentOptions options;
  private @Nullable ExitReport exitReport;

  public Session(Instrumentation instrumentation, AgentHost host, Log log) {
    this.host = host;
    this.log = log;
    this.net = new SafetyNet(instrumentation, log);
    this.rewriter = new Rewriter(findings, log);
    this.loadedClasses = new LoadedClasses(instrumentation, rewriter);
  }

  public NetCalls netCalls() {
    return net.calls();
  }

  /** Adds the options of an agent that is listed again, or attached to this JVM. */
  public synchronized void add(String text, boolean attached) {
    AgentOptions before = options;
    AgentOptions merged =
        AgentOptions.parse((before == null ? "" : before.withAbsolutePaths()) + "," + text, null);
    if (attached
        && before != null
        && (merged.strict() != before.strict()
            || merged.reportsAtExit() != before.reportsAtExit())) {
      throw new UsageException(
          "fastfields is already running in this JVM, and cannot change strict= or begin to report"
              + " now; give these options when it starts");
    }
    apply(merged);
  }

  public synchronized void apply(AgentOptions next) {
    boolean first = options == null;
    options = next;
    if (next.reportsAtExit()) {
      host.watchSites();
      if (exitReport == null) {
        exitReport = new ExitReport(next, findings, host, net, log);
        Runtime.getRuntime().addShutdownHook(new Thread(exitReport, "fastfields report"));
      }
    }
    if (exitReport != null) {
      exitReport.follow(next);
    }
    net.set(!next.strict(), next.reportsAtExit());
    rewriter.follow(next);
    if (first) {
      loadedClasses.takeOver();
    }
  }
}
