package io.github.fastfields.bench.rules;

import static io.github.fastfields.bench.Column.JDK17_BIASED;
import static io.github.fastfields.bench.Column.JDK17_C1;
import static io.github.fastfields.bench.Column.JDK17_C2;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;

import io.github.fastfields.bench.Row;
import java.util.Vector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Locks that no other thread wants. */
@State(Scope.Thread)
@SuppressWarnings("JdkObsolete")
public class Locks {
  private final Object lock = new Object();
  private final String[] words =
      "the quick brown fox jumps over the lazy dog and runs far away again".split(" ");
  private int first;
  private int second;
  private int third;

  @Benchmark
  @Row(
      value = "three adjacent `synchronized` blocks",
      rule = "lock-coarsening",
      sites = "Locks#adjacent",
      columns = {JDK25_C2, JDK25_C1, JDK17_C2, JDK17_C1, JDK17_BIASED})
  public int adjacent() {
    synchronized (lock) {
      first++;
    }
    synchronized (lock) {
      second += first;
    }
    synchronized (lock) {
      third ^= second;
      return third;
    }
  }

  @Benchmark
  @Row(
      value = "local `StringBuffer`, 28 appends",
      rule = "lock-elision",
      sites = "Locks#buffer",
      columns = {JDK25_C2, JDK25_C1, JDK17_C2, JDK17_C1, JDK17_BIASED})
  public String buffer() {
    StringBuffer text = new StringBuffer();
    for (String word : words) {
      text.append(word).append(' ');
    }
    return text.toString();
  }

  @Benchmark
  @Row(
      value = "local `Vector`, 14 adds and gets",
      rule = "lock-elision",
      sites = "Locks#vector",
      columns = {JDK25_C2, JDK25_C1, JDK17_C2, JDK17_C1, JDK17_BIASED})
  public int vector() {
    Vector<String> list = new Vector<>();
    for (String word : words) {
      list.add(word);
    }
    int length = 0;
    for (int i = 0; i < list.size(); i++) {
      length += list.get(i).length();
    }
    return length;
  }
}
