package io.github.fastfields.bench.runner;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/** A fork's side of {@link Turns}. It measures nothing: a profiler is JMH's hook for this. */
public final class WaitForTurn implements InternalProfiler {
  private final int port;
  private @Nullable Socket runner;

  public WaitForTurn(String port) {
    this.port = Integer.parseInt(port);
  }

  @Override
  public String getDescription() {
    return "Takes turns with the other forks";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    try {
      if (runner == null) {
        runner = new Socket(InetAddress.getLoopbackAddress(), port);
        runner.setTcpNoDelay(true);
      }
      new DataOutputStream(runner.getOutputStream()).writeLong(ProcessHandle.current().pid());
      // At the end of the stream the runner has given up, and the fork may finish by itself.
      int unused = runner.getInputStream().read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  @SuppressWarnings("rawtypes") // As JMH declares it.
  public Collection<? extends Result> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    return List.of();
  }
}
