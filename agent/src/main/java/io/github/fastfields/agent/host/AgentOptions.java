package io.github.fastfields.agent.host;

import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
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
 */
public final class AgentOptions {
  private static final List<String> KEYS =
      List.of(
          "report",
          "rules",
          "includes",
          "excludes",
          "link",
          "strict",
          "permit",
          "dump",
          "verbose",
          "interval");
  private static final String VALID =
      "; valid options are report=FILE, interval=30s, rules=a:b, includes=PATTERNS, excludes=PATTERNS,"
          + " link=true|false, strict=true, permit=a:b, dump=DIR and verbose=true, joined by commas";

  private final @Nullable String pid;
  private final List<String> resolved = new ArrayList<>();
  private final List<String> rules = new ArrayList<>();
  private final List<String> includes = new ArrayList<>();
  private final List<String> excludes = new ArrayList<>();
  private final Set<Path> reports = new LinkedHashSet<>();
  private Options rewriting = Options.DEFAULT;
  private @Nullable Path dump;
  private @Nullable Permits permits;
  private @Nullable Boolean link;
  private @Nullable Duration interval;
  private boolean strict;
  private boolean verbose;

  private AgentOptions(@Nullable String pid) {
    this.pid = pid;
  }

  /**
   * Reads options, and checks that their paths can be written.
   *
   * @param pid what {@code %p} stands for; null for this process
   * @throws UsageException with one line that lists what is valid
   */
  public static AgentOptions parse(String text, @Nullable String pid) {
    AgentOptions options = new AgentOptions(pid);
    for (String pair : Options.pairsIn(text, KEYS)) {
      int equals = pair.indexOf('=');
      String key = (equals < 0 ? pair : pair.substring(0, equals)).strip();
      if (!KEYS.contains(key)) {
        throw new UsageException("unknown option '" + key + "'" + VALID);
      }
      if (equals < 0 || pair.substring(equals + 1).isBlank()) {
        throw new UsageException("option '" + key + "' needs a value" + VALID);
      }
      options.resolved.add(key + "=" + options.set(key, pair.substring(equals + 1).strip()));
    }
    options.rewriting = Options.of(options.rules, options.includes, options.excludes);
    options.checkCombination();
    return options;
  }

  private void checkCombination() {
    if (interval != null && reports.isEmpty()) {
      throw new UsageException(
          "interval= says how often to write the reports, so it needs report=FILE");
    }
    if (!strict && permits != null) {
      throw new UsageException(
          "permit= needs strict=true, without which everything is permitted" + Permits.valid());
    }
    if (strict && Boolean.FALSE.equals(link)) {
      throw new UsageException(
          "strict=true links every site, so it cannot go with link=false; drop one of them");
    }
  }

  /** Returns the value as another process must be given it. */
  private Object set(String key, String value) {
    switch (key) {
      case "report" -> {
        Path report = path(key, value);
        Reports.checkWritable(report);
        reports.add(report);
        return report;
      }
      case "dump" -> {
        dump = folder(path(key, value));
        return dump;
      }
      case "rules" -> rules.add(value);
      case "includes" -> includes.add(value);
      case "excludes" -> excludes.add(value);
      case "permit" -> {
        permits = permits == null ? new Permits() : permits;
        permits.add(value);
      }
      case "interval" -> interval = duration(value);
      case "link" -> link = truth(key, value);
      case "strict" -> strict = truth(key, value);
      default -> verbose = truth(key, value);
    }
    return value;
  }

  private static boolean truth(String key, String value) {
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new UsageException(key + " must be true or false, not '" + value + "'" + VALID);
    }
    return Boolean.parseBoolean(value);
  }

  private static Duration duration(String value) {
    String time = value.toLowerCase(Locale.ROOT);
    if (!time.matches("0*[1-9]\\d{0,5}[smh]?")) {
      throw new UsageException(
          "interval must be a time such as 30s, 5m or 1h, not '" + value + "'");
    }
    return Duration.parse("PT" + time + (time.matches("\\d+") ? "s" : ""));
  }

  private Path path(String key, String value) {
    // No shell expands a tilde in the middle of an argument.
    String text =
        value.startsWith("~/") ? System.getProperty("user.home") + value.substring(1) : value;
    // A report's name is filled in as it is written.
    if (text.contains("%p") && !key.equals("report")) {
      text = text.replace("%p", pid != null ? pid : Long.toString(ProcessHandle.current().pid()));
    }
    try {
      return Path.of(text).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new UsageException(
          key + " is not a valid path (" + e.getMessage() + "); check it, and the locale");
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

  /** The same options, for a process with another working folder. */
  public String withAbsolutePaths() {
    return String.join(",", resolved);
  }

  public Options rewriting() {
    return rewriting;
  }

  public Set<Path> reports() {
    return reports;
  }

  /** How often to write the reports while the program runs; null for only at exit. */
  public @Nullable Duration interval() {
    return interval;
  }

  public @Nullable Path dump() {
    return dump;
  }

  public boolean strict() {
    return strict;
  }

  public Permits permits() {
    return permits == null ? new Permits() : permits;
  }

  /** Only a linked site can tell what it meets, so a report links unless it is told not to. */
  public boolean link() {
    return link != null ? link : strict || reportsAtExit();
  }

  public boolean verbose() {
    return verbose;
  }

  /** Whether anything will be said at exit, so that the run is worth watching. */
  public boolean reportsAtExit() {
    return verbose || !reports.isEmpty();
  }
}
