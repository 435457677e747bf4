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
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class ScanReportIT {
  private static final Pattern CALL = Pattern.compile("// Method sun/misc/Unsafe\\.(\\w+):");
  private static final Set<String> NOT_REFUSED =
      Set.of(
          "addressSize",
          "allocateInstance",
          "arrayIndexScale",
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
  void listsExactlyTheRefusedCallsThatJavapShows(String library) throws Exception {
    Path jar = Jvm.jars(library).get(0);
    Path json = folder.resolve("r.json");

    String summary =
        Output.of(
                Jvm.on(Jdk.JDK_25)
                    .command(
                        "-jar",
                        Jvm.FASTFIELDS_JAR.toString(),
                        "scan",
                        "--report",
                        json.toString(),
                        jar.toString()))
            .silently();

    assertThat(JsonReport.read(json).sites())
        .filteredOn(site -> site.get("rule").equals("unsafe"))
        .extracting(site -> site.get("class") + " " + site.get("operation"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(refusedCalls(jar));
    assertThat(summary).startsWith("Runs with the agent").contains("1 jar is in the way", "Next: ");
    assertThat(summary.lines()).hasSizeLessThan(24);
  }

  private static List<String> refusedCalls(Path jar) throws IOException {
    List<String> calls = new ArrayList<>();
    for (String className : classesIn(jar)) {
      CALL.matcher(javap(jar, className))
          .results()
          .filter(call -> !NOT_REFUSED.contains(call.group(1)))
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
