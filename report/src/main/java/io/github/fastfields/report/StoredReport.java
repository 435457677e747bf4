package io.github.fastfields.report;

import com.google.gson.annotations.SerializedName;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A JSON report, member for member, as {@code docs/report.schema.json} describes it. Gson writes
 * and reads these records. A member that is null is left out; earlier releases lack the later
 * members.
 */
record StoredReport(
    int formatVersion,
    String state,
    String verdict,
    String standing,
    String headline,
    String command,
    @Nullable String permit,
    List<String> flags,
    @Nullable List<StoredFinding> findings,
    @Nullable List<StoredInput> inputs,
    @Required List<StoredSite> sites,
    @Nullable List<StoredNotice> notices,
    @Nullable List<StoredFailure> failures,
    @Nullable StoredRun run) {

  static final int VERSION = 1;

  /** A member without which a file is no report. Reading relies on no other that is not null. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Required {}

  record StoredFinding(
      @Required String kind,
      String state,
      String status,
      @Required String origin,
      @Required @SerializedName("class") String className,
      @Nullable String method,
      @Nullable String sourceFile,
      int line,
      @Nullable String operation,
      @Nullable String subject,
      @Nullable String permit,
      @Nullable Long count,
      @Nullable Integer jvms,
      @Nullable String calledFrom,
      @Required String reasonCode,
      @Required String reason,
      @Required String remedy) {}

  record StoredInput(
      @Required String origin,
      @Nullable String coordinates,
      @Nullable String checksum,
      @Nullable List<String> path,
      String state,
      String verdict,
      String standing,
      @Nullable String action,
      @Nullable String actionSource,
      @Nullable List<String> flags,
      Counts counts) {}

  record Counts(long direct, long linked, long kept, long other) {}

  record StoredSite(
      @Required String origin,
      @Nullable String coordinates,
      @Required @SerializedName("class") String className,
      @Required String method,
      @Required String descriptor,
      @Nullable String sourceFile,
      int line,
      @Required String rule,
      int index,
      @Required String outcome,
      @Required String operation,
      @Nullable String field,
      @Required String before,
      @Nullable String after,
      @Required Boolean survivesDeny,
      @Nullable List<String> met,
      @Nullable Boolean overflowed,
      @Nullable Boolean reached,
      @Nullable String reasonCode,
      @Nullable String reason,
      @Nullable String remedy) {}

  record StoredNotice(
      @Required String origin,
      @Required @SerializedName("class") String className,
      @Nullable String operation,
      @Required String reasonCode,
      @Required String reason,
      @Required String remedy) {}

  record StoredFailure(
      @Required String origin,
      @Required @SerializedName("class") String className,
      @Required String cause,
      @Required String remedy) {}

  record StoredRun(
      @Required String jdk,
      @Required String unsafeMemoryAccess,
      boolean strict,
      boolean safetyNet,
      boolean nativeAccessEnabled,
      @Nullable Boolean link,
      @Nullable Boolean seesIndirectCalls,
      boolean denyOverridden,
      boolean unfinished,
      @Nullable List<Access> lastResorts,
      @Nullable List<Access> notes,
      @Nullable List<NetCall> netCalls,
      @Nullable List<String> unwatched,
      @Nullable List<String> givenPermit,
      @Nullable List<String> unusedPermit,
      @Nullable List<String> foldedInto,
      long foldedClasses,
      @Nullable Integer jvms,
      @Nullable List<String> ids) {}

  record Access(
      @Required @SerializedName("class") String className,
      int index,
      @Required String method,
      int line,
      @Required String operation,
      @Required String subject,
      @Required String cause,
      @Required String text,
      @Required String remedy,
      long count,
      boolean refused,
      boolean permitted,
      @Nullable String origin,
      @Nullable String calledFrom,
      @Nullable Integer jvms) {}

  record NetCall(
      @Required String origin,
      @Required @SerializedName("class") String className,
      @Required String method,
      int line,
      @Required String operation,
      long count,
      @Nullable String handling,
      @Nullable Integer jvms) {}

  static <T> List<T> orNone(@Nullable List<T> member) {
    return member == null ? List.of() : member;
  }
}
