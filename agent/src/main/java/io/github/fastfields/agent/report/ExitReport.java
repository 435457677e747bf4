package io.github.fastfields.agent.report;

import io.github.fastfields.agent.host.AgentHost;
import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.agent.host.Log;
import io.github.fastfields.agent.host.Permits;
import io.github.fastfields.agent.host.SafetyNet;
import io.github.fastfields.agent.host.SiteRegister;
import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes the reports and the summary as the JVM exits, and the reports also at an interval. */
public final class ExitReport implements Runnable {
  private final SiteRegister findings;
  private final AgentHost host;
  private final SafetyNet net;
  private final Log log;
  private volatile AgentOptions options;
  private boolean repeating;
  private boolean exited;

  public ExitReport(
      AgentOptions options, SiteRegister findings, AgentHost host, SafetyNet net, Log log) {
    this.options = options;
    this.findings = findings;
    this.host = host;
    this.net = net;
    this.log = log;
  }

  /** Takes on these options, and starts to repeat if they have an interval. */
  public synchronized void follow(AgentOptions next) {
    options = next;
    if (next.interval() != null && !repeating) {
      repeating = true;
      Thread thread = new Thread(null, this::repeat, "fastfields report interval", 0, false);
      thread.setContextClassLoader(null);
      thread.setDaemon(true);
      thread.start();
    }
  }

  private void repeat() {
    while (true) {
      try {
        Thread.sleep(Objects.requireNonNull(options.interval()).toMillis());
      } catch (InterruptedException ignored) {
        // A program may interrupt every thread that it finds, and the reports must go on.
      }
      write(false);
    }
  }

  @Override
  public void run() {
    write(true);
  }

  /** One at a time, so that an older report never replaces the last one. */
  private synchronized void write(boolean atExit) {
    if (exited) {
      return;
    }
    exited = atExit;
    try {
      report(atExit && options.verbose());
    } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
      complain("cannot write the report (" + problem + ").");
    }
  }

  private void report(boolean verbose) {
    Report report =
        new Report(findings.inputs(), findings.sites(), findings.failures(), describeRun());
    if (verbose) {
      log.say(Reports.paragraph(report));
    }
    for (Path file : options.reports()) {
      try {
        Reports.write(report, file);
        if (verbose) {
          log.say("wrote " + file);
        }
      } catch (IOException e) {
        complain(String.valueOf(e.getMessage()));
      }
    }
  }

  /** A problem that every interval meets is said once, and again at exit. */
  private void complain(String message) {
    if (exited) {
      log.say(message);
    } else {
      log.problem(message);
    }
  }

  private Run describeRun() {
    List<Run.Link> links = new ArrayList<>();
    List<Run.LastResort> lastResorts = new ArrayList<>();
    for (SiteLog site : host.logs()) {
      SiteName name = site.name();
      List<String> met = site.met().stream().sorted().toList();
      if (name.index() != Run.NO_SITE) {
        links.add(new Run.Link(name.className(), name.index(), met, site.overflowed()));
      }
      site.lastResorts().forEach(use -> lastResorts.add(describe(site, use)));
    }
    List<Permits.Grant> permits = options.permits().entries();
    return new Run(
        Runtime.version().toString(),
        net.modeOfJdk(),
        options.strict(),
        net.isOpen(),
        isNativeAccessEnabled(),
        links,
        lastResorts,
        net.calls().noted(),
        net.calls().unwatched(),
        options.link() || !net.isOpen() || net.mayLackMembers(),
        permits.stream().map(Permits.Grant::text).toList(),
        permits.stream().filter(entry -> !wasUsed(entry)).map(Permits.Grant::text).toList(),
        1);
  }

  private boolean wasUsed(Permits.Grant entry) {
    return host.logs().stream()
        .anyMatch(
            site ->
                site.lastResorts().stream()
                    .anyMatch(use -> entry.covers(use.cause(), site.name().className())));
  }

  private Run.LastResort describe(SiteLog site, SiteLog.Tally use) {
    SiteName name = site.name();
    return new Run.LastResort(
        name.className(),
        name.index(),
        name.method(),
        name.line(),
        name.operation(),
        use.subject(),
        use.cause().code(),
        use.text(),
        use.cause().remedy(),
        use.count().sum(),
        use.fate() == SiteLog.Fate.REFUSED,
        options.strict() && use.fate() == SiteLog.Fate.ON_INTERNAL_BACK_END,
        site.origin(),
        use.calledFrom(),
        1);
  }

  private static boolean isNativeAccessEnabled() {
    try {
      Module agent = ExitReport.class.getModule();
      return (Boolean) Module.class.getMethod("isNativeAccessEnabled").invoke(agent);
    } catch (ReflectiveOperationException beforeJdk22) {
      return false;
    }
  }
}
