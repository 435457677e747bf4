package io.github.fastfields.bench.libraries;

import static com.google.common.base.Preconditions.checkState;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import java.util.Arrays;
import java.util.Random;
import net.jpountz.lz4.LZ4Factory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Compresses and restores a block of text. */
@State(Scope.Thread)
public class Lz4Block {
  private static final int LENGTH = 8192;

  /** Throws where the other factory methods would quietly choose another implementation. */
  private final LZ4Factory unsafe = LZ4Factory.unsafeInstance();

  private final LZ4Factory safe = LZ4Factory.safeInstance();
  private final byte[] text = readings();
  private final byte[] packed = new byte[2 * LENGTH];
  private final byte[] restored = new byte[LENGTH];

  @Benchmark
  @Row(
      value = "lz4-java 1.8.0, 8 KB round trip",
      sites = "net.jpountz.util.UnsafeUtils",
      columns = {JDK25_C2, JDK25_C1},
      warmup = 3,
      beside = @Beside(value = "its `safeInstance`", method = "safeInstance"))
  public int roundTrip() {
    return through(unsafe);
  }

  @Benchmark
  public int safeInstance() {
    return through(safe);
  }

  @TearDown
  public void verify() {
    checkState(Arrays.equals(text, restored), "the round trip changed the text");
  }

  private int through(LZ4Factory lz4) {
    lz4.fastCompressor().compress(text, packed);
    return lz4.fastDecompressor().decompress(packed, restored);
  }

  private static byte[] readings() {
    Random random = new Random(1);
    StringBuilder lines = new StringBuilder();
    while (lines.length() < LENGTH) {
      lines.append("sensor=").append(random.nextInt(40));
      lines.append(" unit=celsius reading=").append(random.nextInt(3000)).append('\n');
    }
    return lines.substring(0, LENGTH).getBytes(US_ASCII);
  }
}
