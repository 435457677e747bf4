package io.github.fastfields.it.oracle;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Type;

/** The JDK fixes much of its state at first use, so the agent must not be that first use. */
@Tag("long")
class FirstReadsIT {
  /** The parts of the JDK that read properties once. Not every effect shows on every machine. */
  private static final Pattern READS_ONCE =
      Pattern.compile(
          "Initializing '((java/net/(Inet|Proxy|NetworkInterface)|sun/nio/ch/Net|java/util/logging/"
              + "|java/util/TimeZone|java/time/zone/|sun/util/locale/provider/"
              + "|java/util/concurrent/ForkJoinPool|javax?/(lang/)?management/"
              + "|java/util/Arrays\\$LegacyMergeSort|java/nio/file/TempFileHelper"
              + "|java/io/File\\$TempDirectory|java/security/Security')[^']*)");

  private record Seen(String printed, Set<String> initialisedEarly) {}

  private static final Map<Jdk, Seen> plain = new EnumMap<>(Jdk.class);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "JDK_17 | rules=all",
        "JDK_17 | report=r.json",
        "JDK_25 | rules=default",
        "JDK_25 | link=true,dump=classes",
        "JDK_25 | strict=true",
        "JDK_25 | strict=true,permit=com.example.*,verbose=true",
        "JDK_25 | report=r-%p.json,report=r.html,report=r.txt,interval=1h"
      })
  void propertiesThatMainSetsTakeEffect(Jdk jdk, String options) throws Exception {
    if (!plain.containsKey(jdk)) {
      plain.put(jdk, run(Jvm.on(jdk).allow(), "plain.log"));
    }
    Seen expected = plain.get(jdk);
    Seen actual = run(Jvm.on(jdk).agent(options), "agent.log");

    assertThat(expected.printed).contains("OwnLogManager", "Asia/Tokyo", "pool 37", "JMX own");
    assertThat(actual.initialisedEarly).isSubsetOf(expected.initialisedEarly);
    assertThat(actual.printed).isEqualTo(expected.printed);
  }

  private Seen run(Jvm jvm, String log) throws Exception {
    jvm.flags("-Xlog:class+init=info:file=" + log, "-XX:TieredStopAtLevel=1");
    Output output = Output.of(jvm.command(PropertiesProgram.class).directory(folder.toFile()));
    assertThat(output.exit()).as(output.err()).isZero();

    String all = Files.readString(folder.resolve(log));
    int start =
        all.indexOf("Initializing '" + Type.getInternalName(PropertiesProgram.Started.class));
    Matcher early = READS_ONCE.matcher(all.substring(0, start));
    return new Seen(
        output.out(), early.results().map(it -> it.group(1)).collect(toCollection(TreeSet::new)));
  }
}
