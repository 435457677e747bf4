package io.github.fastfields.bench.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a JVM is started. */
final class Forking {
  @Option(
      names = "--jdk-home",
      paramLabel = "17|25=DIR",
      description = "Use this JDK instead of the one that the build found.")
  Map<Integer, Path> homes = new HashMap<>();

  @Option(names = "--agent", paramLabel = "JAR", description = "The agent to measure.")
  Path agent = Build.agent();

  @Option(
      names = "--agent-options",
      paramLabel = "KEY=VALUE",
      description = "More options for the agent, such as dump=DIR.")
  List<String> agentOptions = new ArrayList<>();

  @Option(
      names = "--jvm-flag",
      paramLabel = "FLAG",
      description = "A flag for every fork, such as -XX:+PrintInlining. May be repeated.")
  List<String> flags = new ArrayList<>();

  @Option(
      names = "--strict",
      description = "Measure strict=true, and not the agent's default mode.")
  boolean strict;

  @Option(
      names = "--late",
      description = "Give the agent no options, so that it catches up after some seconds.")
  boolean late;

  @Option(
      names = "--agent-jvm-flag",
      paramLabel = "FLAG",
      description = "A flag for the forks with the agent only, such as --patch-module.")
  List<String> agentFlags = new ArrayList<>();

  @Option(
      names = "--pin",
      paramLabel = "PROCESSOR",
      description = "Measure all forks on this processor, once they are warm. Needs taskset.")
  @Nullable Integer processor;

  /** What takes the agent's place, if anything does. */
  @Nullable RewrittenJars rewritten;

  /** Whether the agent links the Unsafe calls whose field it does not know. */
  boolean links(Jdk jdk) {
    return (strict || rewritten != null) && jdk.warnsAboutUnsafe();
  }

  Jdk jdk(int feature) throws IOException {
    Path home = homes.get(feature);
    if (home != null) {
      return Jdk.at(home);
    }
    String advice = "The build found no JDK %d. Name one with --jdk-home %<d=DIR, or choose --jdk.";
    return Jdk.find(feature).orElseThrow(() -> new BenchException(advice.formatted(feature)));
  }

  List<String> withoutAgent(Jdk jdk) {
    return withUserFlags(jdk.flagsWithoutAgent());
  }

  List<String> withAgent(Jdk jdk, String... options) {
    if (late) {
      return withAgentOptions(jdk);
    }
    return withAgentOptions(
        jdk, Stream.concat(Stream.of(mode()), Stream.of(options)).toArray(String[]::new));
  }

  /** The flags of a fork on the rewritten jars. */
  List<String> on(RewrittenJars jars, Jdk jdk) {
    List<String> all = withUserFlags(jdk.flagsWithAgent());
    all.addAll(agentFlags);
    all.addAll(jars.flags());
    return all;
  }

  /** With no mode spelled out, as users start it: any option brings the engine up at once. */
  List<String> withAgentOptions(Jdk jdk, String... options) {
    String joined =
        Stream.concat(Stream.of(options), agentOptions.stream()).collect(Collectors.joining(","));
    List<String> all = withUserFlags(jdk.flagsWithAgent());
    all.addAll(agentFlags);
    Path jar = Build.require(agent.toAbsolutePath());
    all.add("-javaagent:" + jar + "=" + joined);
    return all;
  }

  /** What a reader of the figures has to know beside the defaults. */
  String describe() {
    return ", `"
        + (rewritten != null ? "--rewritten" : late ? "--late" : mode())
        + "`"
        + describeFlags();
  }

  String describeFlags() {
    return Stream.of(flags, agentFlags, agentOptions)
        .flatMap(List::stream)
        .map(setting -> ", `" + setting + "`")
        .collect(Collectors.joining());
  }

  /** Spelled out, since the report that checks each fork would otherwise turn linking on. */
  private String mode() {
    return strict ? "strict=true" : "link=false";
  }

  private List<String> withUserFlags(List<String> own) {
    List<String> all = new ArrayList<>(own);
    if (!flags.isEmpty()) {
      all.add("-XX:+UnlockDiagnosticVMOptions");
      all.addAll(flags);
    }
    return all;
  }
}
