package io.github.fastfields.transformers.spi;

/**
 * One kind of rewrite. Rules are stateless, and run while the JVM is loading a class: they load no
 * application class, and use no lambda and no record's generated {@code equals}, {@code hashCode}
 * or {@code toString}, all of which link through {@code invokedynamic}.
 */
public interface Rule {
  /** A cheap test on the raw bytes. Only classes that pass it for some rule are parsed. */
  boolean mayApply(ClassScan scan);

  /** Decides on each site, reports it, and edits the class. Applying it again changes nothing. */
  void apply(ClassEdit edit);
}
