package io.github.fastfields.it.oracle;

import java.io.Serializable;
import java.util.List;

/** Steps on a hierarchy, all repeated for some rounds: one leaves sites cold, dozens link them. */
record Scenario(Hierarchy hierarchy, List<Step> steps, int rounds) implements Serializable {
  /** Enough for every route of every site to reach generated code. */
  static final int HOT = 50;
}
