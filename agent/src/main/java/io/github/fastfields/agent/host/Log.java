package io.github.fastfields.agent.host;

import io.github.fastfields.report.text.Words;
import java.io.PrintStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The agent's few messages, on the standard error that the JVM had when the agent started. */
public final class Log {
  /** A JDK that is newer than the agent makes every class fail, and nobody reads them all. */
  private static final int PROBLEM_LIMIT = 20;

  private final PrintStream err = System.err;
  private final Set<String> problems = ConcurrentHashMap.newKeySet();

  public void say(String message) {
    err.println("fastfields: " + Words.printable(message));
  }

  /** Says each problem once. */
  public void problem(String message) {
    if (problems.size() < PROBLEM_LIMIT && problems.add(message)) {
      say(message);
      if (problems.size() == PROBLEM_LIMIT) {
        say("further problems are not printed; report=FILE lists them all.");
      }
    }
  }
}
