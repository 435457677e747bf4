package io.github.fastfields.it.reports;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class ScanReportIT {
  private static final Pattern CALL = Pattern.compile("// Method sun/misc/Unsafe\\.(\\w+):");
  private static final Pattern NAME_OF_CALL = Pattern.compile("\\w+\\(");
  private static final Set<String> NO_SITE_OF_THE_RULE =
      Set.of(
          "allocateInstance",
          "fullFence",
          "getLoadAverage",
          "getUnsafe",
          "loadFence",
          "pageSize",
          "park",
          "storeFence",
          "throwException",
          "unpark");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"netty-common", "agrona"})
  void listsExactlyTheCallsThatJavapShows(String library) throws Exception {
    Path jar = Jvm.jars(library).get(0);
    Path json = folder.resolve("r.json");

    String summary = scan(jar, json);

    assertThat(JsonReport.read(json).sites())
        .filteredOn(site -> site.get("rule").equals("unsafe"))
        .extracting(site -> site.get("class") + " " + site.get("operation"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(callsIn(jar));
    assertThat(summary).startsWith("Needs a fix").contains("fix 1 jar", "Next: ");
    assertThat(summary.lines()).hasSizeLessThan(24);
  }

  @Test
  void theRewrittenLinesCallOnlyMethodsThatTheJdkHas() throws Exception {
    Path json = folder.resolve("r.json");
    scan(Jvm.jars("agrona").get(0), json);
    String api =
        Output.of(
                new ProcessBuilder(
                    Jdk.JDK_25.home().resolve("bin/javap").toString(),
                    "java.lang.foreign.MemorySegment",
                    "java.lang.foreign.ValueLayout",
                    "java.lang.foreign.MemoryLayout",
                    "java.lang.invoke.MethodHandle",
                    "java.lang.invoke.MethodHandles",
                    "java.lang.invoke.MethodHandles$Lookup",
                    "java.lang.invoke.VarHandle",
                    "java.lang.reflect.Field"))
            .silently();

    assertThat(JsonReport.read(json).sites())
        .filteredOn(site -> site.get("rule").equals("unsafe"))
        .flatExtracting(
            site ->
                NAME_OF_CALL.matcher(site.get("after")).results().map(MatchResult::group).toList())
        .hasSizeGreaterThan(200)
        .allSatisfy(call -> assertThat(api).contains(" " + call));
  }

  private static String scan(Path jar, Path json) throws Exception {
    return Output.of(
            Jvm.on(Jdk.JDK_25).fastfields("scan", "--report", json.toString(), jar.toString()))
        .silently();
  }

  private static List<String> callsIn(Path jar) throws IOException {
    List<String> calls = new ArrayList<>();
    for (String className : classesIn(jar)) {
      CALL.matcher(javap(jar, className))
          .results()
          .filter(call -> !NO_SITE_OF_THE_RULE.contains(call.group(1)))
          .forEach(call -> calls.add(className + " " + call.group(1)));
    }
    return calls;
  }

  private static List<String> classesIn(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class") && !name.contains("-"))
          .map(name -> name.replace(".class", "").replace('/', '.'))
          .toList();
    }
  }

  private static String javap(Path jar, String className) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    ToolProvider javap = ToolProvider.findFirst("javap").orElseThrow();
    assertThat(javap.run(out, out, "-p", "-c", "-cp", jar.toString(), className)).isZero();
    return text.toString();
  }
}
