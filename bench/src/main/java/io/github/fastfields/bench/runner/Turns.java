package io.github.fastfields.bench.runner;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs forks side by side, one iteration at a time. A shared machine can change its speed twofold
 * from one second to the next, so forks that run one after another cannot be compared.
 */
final class Turns implements Closeable {
  private static final int POLL_MILLIS = 200;

  private final List<Socket> forks = new ArrayList<>();
  private final List<Long> processes = new ArrayList<>();

  /** Starts a fork, which is given a port for {@link WaitForTurn}, and waits until it is ready. */
  <T> CompletableFuture<T> start(IntFunction<T> fork) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setSoTimeout(POLL_MILLIS);
      int port = server.getLocalPort();
      CompletableFuture<T> result =
          CompletableFuture.supplyAsync(() -> fork.apply(port), task -> new Thread(task).start());
      while (!result.isDone()) {
        try {
          Socket socket = server.accept();
          forks.add(socket);
          processes.add(new DataInputStream(socket.getInputStream()).readLong());
          break;
        } catch (SocketTimeoutException stillStarting) {
          // A fork that fails to start never connects.
        }
      }
      return result;
    }
  }

  /** Gives each fork that many iterations. One that has ended is passed over. */
  void run(int iterations) throws IOException {
    for (int i = 0; i < iterations; i++) {
      for (Socket fork : List.copyOf(forks)) {
        fork.getOutputStream().write(0);
        if (fork.getInputStream().readNBytes(Long.BYTES).length == 0) {
          forks.remove(fork);
          fork.close();
        }
      }
    }
  }

  /** Moves all forks to one processor, since each has noise of its own. */
  void pinTo(@Nullable Integer processor) throws IOException {
    for (long process : processor == null ? List.<Long>of() : processes) {
      new ProcessBuilder("taskset", "-a", "-p", "-c", "" + processor, "" + process)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .start()
          .onExit()
          .join();
    }
  }

  @Override
  public void close() throws IOException {
    for (Socket fork : forks) {
      fork.close();
    }
  }
}
