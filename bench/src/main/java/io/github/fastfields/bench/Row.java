package io.github.fastfields.bench;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@code @Benchmark} method a row of the table: it runs without the agent and with it.
 *
 * <p>The runner sets the mode, unit, forks and iterations, so the class needs only {@code @State}.
 * A row is one measurement: write a method for each variant, not a {@code @Param}.
 *
 * <pre>{@code
 * @Benchmark
 * @Row(value = "updater in a non-final static, read", rule = "constant-handle")
 * public int updaterRead() { ... }
 * }</pre>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Row {
  /** The row's name in the table and the chart. */
  String value();

  /** The rule under test. It is turned on beside the default rules. */
  String rule() default "unsafe";

  /**
   * Where the hot path's sites are, each as {@code Class} or {@code Class#method}. A class is named
   * by the start of its binary name, with or without its package. Each place must hold a site of
   * the rule, and none that was kept. The default is the benchmark's class with its nested classes.
   */
  String[] sites() default {};

  /** The outcome that those sites must have, {@code direct} or {@code linked}; either if empty. */
  String outcome() default "";

  /** Whether the run fails if those places, or any hot code, use the last resort or the net. */
  boolean supportedApiOnly() default true;

  /** The columns that tell something about this row. */
  Column[] columns() default {Column.JDK25_C2, Column.JDK25_C1, Column.JDK17_C2, Column.JDK17_C1};

  /** Other ways to do the same work, measured on JDK 25 without the agent. */
  Beside[] beside() default {};

  /** How long this row warms up, as a multiple of the usual time. */
  int warmup() default 1;

  /** A hand-written form, or a library's own path without Unsafe. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target({})
  @interface Beside {
    /** Its name in the table. */
    String value();

    /** Another {@code @Benchmark} method of the same class; the row's own if empty. */
    String method() default "";

    /** JVM flags that select the path. */
    String[] flags() default {};
  }
}
