package io.github.fastfields.bench.runner;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a JSON report that say whether a measurement means anything. */
record AgentReport(List<Site> sites, @Nullable Run run) {

  record Site(
      @SerializedName("class") String className,
      String method,
      String rule,
      String outcome,
      @Nullable String reasonCode) {
    boolean isKeptForSpeed() {
      return "faster-on-unsafe".equals(reasonCode) || "jdk-allows-unsafe".equals(reasonCode);
    }

    boolean rewritten() {
      return !outcome.equals("kept");
    }
  }

  record Run(List<Call> lastResorts, List<Call> netCalls, List<String> unwatched) {}

  /** Calls that reached the real Unsafe. */
  record Call(
      @SerializedName("class") String className, String method, String operation, long count) {}

  static AgentReport read(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new BenchException("The agent wrote no report to " + file);
    }
    try {
      AgentReport report = new Gson().fromJson(Files.readString(file), AgentReport.class);
      if (report == null || report.sites() == null) {
        throw new BenchException(file + " is not an agent's report.");
      }
      return report;
    } catch (JsonParseException e) {
      throw new BenchException(file + " is not an agent's report.", e);
    }
  }
}
