package io.github.fastfields.agent.report;

import static java.util.Objects.requireNonNull;

import io.github.fastfields.agent.host.AgentHost;
import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.agent.host.LastHook;
import io.github.fastfields.agent.host.Log;
import io.github.fastfields.agent.host.SafetyNet;
import io.github.fastfields.agent.host.SiteRegister;
import io.github.fastfields.report.JvmReportFile;
import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Writes the reports and the summary as the JVM ends. It also writes the reports at an interval,
 * and when the JVM may soon be killed or crash: while the program's shutdown hooks take long, and
 * before an access that is probably a bug.
 */
public final class ExitReport {
  /** Most programs' hooks end sooner, and the report is then written only once. */
  private static final long FIRST_DURING_HOOKS_MILLIS = 300;

  private static final long AGAIN_DURING_HOOKS_MILLIS = 2000;

  /** The program waits for each, and may meet the same bug in many fields. */
  private static final int WRITES_FOR_BUGS = 5;

  /** A program must go on, or halt, even if the report's file system does not answer. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final Observation observation;
  private final Log log;
  private final ThreadGroup threads = Thread.currentThread().getThreadGroup();
  private final Map<Path, JvmReportFile> files = new LinkedHashMap<>();
  private final AtomicInteger bugsLeft = new AtomicInteger(WRITES_FOR_BUGS);
  private volatile AgentOptions options;
  private volatile boolean ended;
  private boolean repeating;

  public ExitReport(
      AgentOptions options, SiteRegister sites, AgentHost host, SafetyNet net, Log log) {
    this.options = options;
    this.observation = new Observation(sites, host, net);
    this.log = log;
    host.logs().beforeProbableBug(this::beforeProbableBug);
  }

  public void install(Instrumentation instrumentation) {
    Runnable atShutdown =
        LastHook.add(instrumentation, this::end) ? this::repeatDuringHooks : this::end;
    Runtime.getRuntime().addShutdownHook(thread(atShutdown));
  }

  /** Takes on these options, and starts to repeat if they have an interval. */
  public synchronized void follow(AgentOptions next) {
    options = next;
    next.reports().forEach(name -> files.computeIfAbsent(name, JvmReportFile::new));
    if (next.interval() != null && !repeating) {
      repeating = true;
      thread(this::repeatAtInterval).start();
    }
  }

  private void repeatAtInterval() {
    while (!ended) {
      writeAfter(requireNonNull(options.interval()).toMillis());
    }
  }

  /** On a thread of its own, since the JVM waits for a hook. */
  private void repeatDuringHooks() {
    Runnable repeat =
        () -> {
          for (long pause = FIRST_DURING_HOOKS_MILLIS; !ended; pause = AGAIN_DURING_HOOKS_MILLIS) {
            writeAfter(pause);
          }
        };
    thread(repeat).start();
  }

  private void writeAfter(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException ignored) {
      // A program may interrupt every thread that it finds, and the reports must go on.
    }
    write(false);
  }

  private void beforeProbableBug() {
    if (bugsLeft.get() > 0 && bugsLeft.getAndDecrement() > 0) {
      writeAndWait(false);
    }
  }

  private void end() {
    if (!ended) {
      writeAndWait(true);
      ended = true;
    }
  }

  /** The program's thread may be interrupted, hold any lock, or have little stack left. */
  private void writeAndWait(boolean last) {
    boolean interrupted = false;
    try {
      Thread writer = thread(() -> write(last));
      writer.start();
      long start = System.nanoTime();
      while (writer.isAlive() && System.nanoTime() - start < PATIENCE_NANOS) {
        try {
          writer.join(100);
        } catch (InterruptedException forTheProgram) {
          interrupted = true;
        }
      }
    } catch (RuntimeException | Error noThread) {
      // Throwing would fail the program's access, or keep halt from ending the JVM.
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** One at a time, so that an older report never replaces the last one. */
  private synchronized void write(boolean last) {
    if (ended || (!last && files.isEmpty())) {
      return;
    }
    try {
      Report report = observation.report(options, last);
      boolean verbose = last && options.verbose();
      if (verbose) {
        log.say(Reports.paragraph(report));
      }
      files.forEach((name, file) -> write(report, name, file, last));
    } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
      complain("cannot write the report (" + problem + ").", last);
    } finally {
      if (last) {
        ended = true;
      }
    }
  }

  private void write(Report report, Path name, JvmReportFile file, boolean last) {
    try {
      Path written = file.write(report);
      if (last && file.isDisplaced()) {
        log.say(
            "wrote "
                + written
                + ", since another process has written "
                + name
                + ". Put %p in the name, and merge the reports.");
      } else if (last && options.verbose()) {
        log.say("wrote " + written);
      }
    } catch (IOException problem) {
      complain(String.valueOf(problem.getMessage()), last);
    }
  }

  /** A problem that every interval meets is said once, and again at the end. */
  private void complain(String message, boolean last) {
    if (last) {
      log.say(message);
    } else if (repeating) {
      log.problem(message);
    }
  }

  private Thread thread(Runnable task) {
    Thread thread = new Thread(threads, task, "fastfields report", 0, false);
    thread.setContextClassLoader(null);
    thread.setDaemon(true);
    return thread;
  }
}
