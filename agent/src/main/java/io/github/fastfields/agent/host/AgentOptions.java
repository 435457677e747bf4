package io.github.fastfields.agent.host;

import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.OptionText;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The text after {@code -javaagent:fastfields.jar=}. A key may be repeated: lists and reports add
 * up, and otherwise the last value counts.
 *
 * @param interval how often to write the reports while the program runs; null for only at exit
 * @param withAbsolutePaths the same options, for a process with another working folder
 */
public record AgentOptions(
    Mode mode,
    Options rewriting,
    Permits permits,
    Set<Path> reports,
    @Nullable Duration interval,
    @Nullable Path dump,
    boolean verbose,
    String withAbsolutePaths) {
  private static final List<String> KEYS =
      List.of(
          "report=FILE",
          "interval=30s",
          "link=true|false",
          "strict=true",
          "permit=a:b",
          "dump=DIR",
          "verbose=true");

  /**
   * Reads options, and checks that their paths can be written.
   *
   * @param pid what {@code %p} stands for; null for this process
   * @throws UsageException with one line that lists what is valid
   */
  public static AgentOptions parse(String text, @Nullable String pid) {
    return parse(text, pid, true);
  }

  /** Returns options that are meant for another machine, having checked all but their paths. */
  public static String checkSyntax(String text) {
    parse(text, null, false);
    return text;
  }

  /** Joins and checks a plugin's pairs, so that wrong ones fail the build, and not a later JVM. */
  public static String checked(List<String> pairs) {
    String text = String.join(",", pairs);
    parse(text, null);
    return text;
  }

  private static AgentOptions parse(String text, @Nullable String pid, boolean runsHere) {
    OptionText given = OptionText.parse(text, KEYS);
    List<String> resolved = new ArrayList<>();
    Set<Path> reports = new LinkedHashSet<>();
    Permits permits = new Permits();
    Duration interval = null;
    Path dump = null;
    Boolean link = null;
    boolean strict = false;
    boolean verbose = false;
    for (OptionText.Setting setting : given.settings()) {
      String value = setting.value();
      switch (setting.key()) {
        case "report" -> {
          Path report = path(setting, pid);
          Reports.checkName(report);
          if (runsHere) {
            Reports.checkWritable(report);
          }
          reports.add(report);
          value = report.toString();
        }
        case "dump" -> {
          dump = runsHere ? folder(path(setting, pid)) : path(setting, pid);
          value = dump.toString();
        }
        case "permit" -> permits.add(value);
        case "interval" -> interval = duration(value);
        case "link" -> link = setting.isTrue();
        case "strict" -> strict = setting.isTrue();
        case "verbose" -> verbose = setting.isTrue();
        default -> {}
      }
      resolved.add(setting.key() + "=" + value);
    }
    if (interval != null && reports.isEmpty()) {
      throw new UsageException(
          "interval= says how often to write the reports, so it needs report=FILE");
    } else if (!strict && !permits.entries().isEmpty()) {
      throw new UsageException(
          "permit= needs strict=true, without which everything is permitted" + Permits.valid());
    } else if (strict && Boolean.FALSE.equals(link)) {
      throw new UsageException(
          "strict=true links every site, so it cannot go with link=false; drop one of them");
    }
    // Only a linked site can tell what it meets, so a report links unless it is told not to.
    boolean links = link != null ? link : verbose || !reports.isEmpty();
    Mode mode = strict ? Mode.STRICT : links ? Mode.LINK : Mode.DEFAULT;
    String absolute = String.join(",", resolved);
    return new AgentOptions(
        mode, given.shared(), permits, reports, interval, dump, verbose, absolute);
  }

  private static Duration duration(String value) {
    String time = value.toLowerCase(Locale.ROOT);
    if (!time.matches("0*[1-9]\\d{0,5}[smh]?")) {
      throw new UsageException(
          "interval must be a time such as 30s, 5m or 1h, not '" + value + "'");
    }
    return Duration.parse("PT" + time + (time.matches("\\d+") ? "s" : ""));
  }

  private static Path path(OptionText.Setting setting, @Nullable String pid) {
    String text = setting.value();
    // No shell expands a tilde in the middle of an argument.
    if (text.startsWith("~/")) {
      text = System.getProperty("user.home") + text.substring(1);
    }
    // A report's name is filled in as it is written.
    if (text.contains("%p") && !setting.key().equals("report")) {
      text = text.replace("%p", pid != null ? pid : ownPid());
    }
    try {
      return Path.of(text).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new UsageException(
          setting.key()
              + " is not a valid path ("
              + e.getMessage()
              + "); check it, and the locale");
    }
  }

  /** ProcessHandle would make the JDK read properties before main, so Linux is asked first. */
  private static String ownPid() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self")).toString();
    } catch (IOException | UnsupportedOperationException otherSystem) {
      return Long.toString(ProcessHandle.current().pid());
    }
  }

  private static Path folder(Path folder) {
    try {
      if (Files.isWritable(Files.isDirectory(folder) ? folder : Files.createDirectories(folder))) {
        return folder;
      }
    } catch (IOException cannotCreate) {
      // Told below, as for a folder that exists.
    }
    throw new UsageException("cannot write to " + folder + "; give dump= a writable folder");
  }

  public boolean strict() {
    return mode == Mode.STRICT;
  }

  public boolean link() {
    return mode.linksUnsafe();
  }

  /** Whether anything will be said at exit, so that the run is worth watching. */
  public boolean reportsAtExit() {
    return verbose || !reports.isEmpty();
  }
}
