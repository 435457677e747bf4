package io.github.fastfields.report.model;

import static java.util.Comparator.comparing;

import io.github.fastfields.transformers.model.Site;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Where a site, a call or a finding is.
 *
 * @param method empty where only the class is known
 * @param operation the members of Unsafe that it concerns; empty if they are not known
 */
public record CodeLocation(
    String origin,
    String className,
    String method,
    @Nullable String sourceFile,
    int line,
    String operation) {

  public static final Comparator<CodeLocation> ORDER =
      comparing(CodeLocation::origin)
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
        site.decision().operation());
  }

  public static CodeLocation ofClass(String origin, String className, String members) {
    return new CodeLocation(origin, className, "", null, 0, members);
  }

  public CodeLocation in(String otherOrigin) {
    return new CodeLocation(otherOrigin, className, method, sourceFile, line, operation);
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
  public String instruction() {
    return member() + ":" + line + " " + operation;
  }
}
