package io.github.fastfields.transformers.testing;

import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import java.util.stream.Stream;

/** Collects what a fixture's steps return or throw, to be compared before and after rewriting. */
public final class Transcript {
  /** A step of a fixture. */
  public interface Step {
    Object run() throws Throwable;
  }

  private final StringBuilder text = new StringBuilder();

  /** Notes the result, or the exception with its message and the line that it came from. */
  public Transcript add(Step step) {
    try {
      text.append(step.run());
    } catch (Throwable thrown) {
      text.append(thrown).append(" at line ").append(lineOf(thrown));
    }
    text.append('\n');
    return this;
  }

  /** Notes the result, or only the type of the exception. */
  public Transcript addType(Step step) {
    try {
      text.append(step.run());
    } catch (Throwable thrown) {
      text.append(thrown.getClass().getName());
    }
    text.append('\n');
    return this;
  }

  private static int lineOf(Throwable thrown) {
    return Stream.of(thrown.getStackTrace())
        .filter(frame -> frame.getModuleName() == null)
        .filter(frame -> !frame.getClassName().contains(Companion.MARKER))
        .filter(frame -> !frame.getMethodName().startsWith(ClassEdit.MEMBER_PREFIX))
        .findFirst()
        .orElseThrow()
        .getLineNumber();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
