package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Site;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a finding is.
 *
 * @param method empty where only the class is known
 * @param operation the members of Unsafe that it concerns; empty if they are not known
 * @param site the site there, if there is one
 */
public record CodeLocation(
    String origin,
    String className,
    String method,
    @Nullable String sourceFile,
    int line,
    String operation,
    @Nullable Site site) {

  static final Comparator<CodeLocation> ORDER =
      Comparator.comparing(CodeLocation::origin)
          .thenComparing(CodeLocation::className)
          .thenComparingInt(CodeLocation::line)
          .thenComparing(CodeLocation::method)
          .thenComparing(CodeLocation::operation);

  public static CodeLocation of(Site site) {
    return new CodeLocation(
        site.origin(),
        site.className(),
        site.method(),
        site.sourceFile(),
        site.line(),
        site.decision().operation(),
        site);
  }

  public static CodeLocation of(Run.NetCall call) {
    return new CodeLocation(
        call.origin(), call.className(), call.method(), null, call.line(), call.operation(), null);
  }

  public static CodeLocation of(Run.LastResort use) {
    String origin = Objects.requireNonNullElse(use.origin(), OriginNames.UNKNOWN);
    return new CodeLocation(
        origin, use.className(), use.method(), null, use.line(), use.operation(), null);
  }

  public static CodeLocation ofClass(String origin, String className, String members) {
    return new CodeLocation(origin, className, "", null, 0, members, null);
  }

  public String member() {
    return method.isEmpty() ? className : className + "." + method;
  }

  /** As a stack trace would name it. */
  public String place() {
    if (sourceFile == null) {
      return line > 0 ? member() + " (line " + line + ")" : member();
    }
    return member() + " (" + sourceFile + (line > 0 ? ":" + line : "") + ")";
  }

  /** The place, and then the Unsafe method. */
  public String describe() {
    return operation.isEmpty() ? place() : place() + ": " + operation;
  }

  /** What a site and a call that was noted at run time share, if they are one instruction. */
  String instruction() {
    return member() + ":" + line + " " + operation;
  }
}
