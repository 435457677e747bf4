package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Something that will not survive {@code deny} even with fastfields, or that could not be judged.
 *
 * @param method empty where only the class is known
 * @param operation the Unsafe method; empty where only the class is known
 */
public record Finding(
    Kind kind,
    String origin,
    String className,
    String method,
    @Nullable String sourceFile,
    int line,
    String operation,
    Reason reason) {

  public enum Kind {
    CALL,
    NOTICE,
    FAILURE
  }

  public static final String UNREADABLE = "unreadable-class";

  static final Comparator<Finding> ORDER =
      Comparator.comparing(Finding::origin)
          .thenComparing(Finding::className)
          .thenComparingInt(Finding::line)
          .thenComparing(Finding::method)
          .thenComparing(Finding::operation)
          .thenComparing(finding -> finding.reason().code())
          .thenComparing(finding -> finding.reason().text());

  private static final Reason THROUGH_NET =
      new Reason(
          "safety-net",
          "Unsafe was called by reflection, by a handle or from an unchanged class.",
          "Upgrade or configure the library to avoid the call, or keep the agent's default mode.");

  public static Finding of(Site site, Reason reason) {
    return new Finding(
        Kind.CALL,
        site.origin(),
        site.className(),
        site.method(),
        site.sourceFile(),
        site.line(),
        site.decision().operation(),
        reason);
  }

  public static Finding of(String origin, Run.LastResort use) {
    return new Finding(
        Kind.CALL,
        origin,
        use.className(),
        use.method(),
        null,
        use.line(),
        use.operation(),
        reasonOf(use));
  }

  public static Finding of(Run.NetCall call) {
    return new Finding(
        Kind.CALL,
        call.origin(),
        call.className(),
        call.method(),
        null,
        call.line(),
        call.operation(),
        THROUGH_NET);
  }

  public static Finding of(String origin, Input.Notice notice) {
    return new Finding(Kind.NOTICE, origin, notice.className(), "", null, 0, "", notice.reason());
  }

  public static Finding of(Failure failure) {
    Reason reason = new Reason(UNREADABLE, failure.cause(), failure.remedy());
    return new Finding(
        Kind.FAILURE, failure.origin(), failure.className(), "", null, 0, "", reason);
  }

  public static Reason reasonOf(Run.LastResort use) {
    return new Reason(use.cause(), use.text(), use.remedy());
  }

  /** As a stack trace would name it, and then the Unsafe method. */
  public String describe() {
    String place = place(className, method, sourceFile, line);
    return operation.isEmpty() ? place : place + ": " + operation;
  }

  public static String place(
      String className, String method, @Nullable String sourceFile, int line) {
    String member = method.isEmpty() ? className : className + "." + method;
    if (sourceFile == null) {
      return line > 0 ? member + " (line " + line + ")" : member;
    }
    return member + " (" + sourceFile + (line > 0 ? ":" + line : "") + ")";
  }
}
