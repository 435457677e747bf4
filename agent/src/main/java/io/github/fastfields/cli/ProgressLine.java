package io.github.fastfields.cli;

import io.github.fastfields.offline.Offline;
import io.github.fastfields.report.text.Words;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** One line on a terminal that says how far a long run is, and is gone when the run ends. */
final class ProgressLine implements Offline.Progress, AutoCloseable {
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int WIDTH = 79;

  private final PrintWriter terminal;
  private final LongSupplier nanoTime;
  private long nextAt;
  private boolean shown;

  ProgressLine(PrintWriter terminal, LongSupplier nanoTime) {
    this.terminal = terminal;
    this.nanoTime = nanoTime;
    nextAt = nanoTime.getAsLong() + QUIET_NANOS;
  }

  @Override
  public void starting(String origin, int done, int total) {
    long now = nanoTime.getAsLong();
    if (now - nextAt >= 0) {
      nextAt = now + PAUSE_NANOS;
      shown = true;
      String count = "[" + (done + 1) + "/" + total + "] ";
      int cut = Math.max(0, count.length() + origin.length() - WIDTH);
      show(count + Words.printable(origin.substring(cut)));
    }
  }

  private void show(String text) {
    terminal.print("\r" + text + " ".repeat(WIDTH - text.length()) + "\r");
    terminal.flush();
  }

  @Override
  public void close() {
    if (shown) {
      show("");
    }
  }
}
