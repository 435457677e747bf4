package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.SiteName;
import java.net.URL;
import java.security.CodeSource;

/**
 * A last resort that is not made, in words for the operator.
 *
 * @param access the place and the range that it covers
 * @param type the class of the caller, or its companion
 */
record RefusedAccess(
    Operation operation, String access, SiteName caller, Class<?> type, Cause cause) {
  /** With what exactly stands in the way, and what the user can do about it at this place. */
  String message(String text, String remedy) {
    String start =
        "Unsafe." + operation.name() + " on " + access + " in " + caller.place() + library();
    String why = "Cause (" + cause.code() + "): " + text;
    if (cause == Cause.FLAT_FIELD) {
      return String.join(" ", start, "cannot be made safely.", why, "Remedy: " + remedy);
    } else if (cause == Cause.PROBABLE_BUG) {
      return String.join(" ", start, "is probably a bug on this JDK.", why, "Remedy: " + remedy);
    }
    return String.join(
        " ",
        start,
        "has no supported equivalent, and is refused.",
        why,
        waysOut(),
        "Remedy: " + remedy);
  }

  private String waysOut() {
    Environment environment = Environment.current();
    return environment.internal != null && environment.internal.internalCall(operation) == null
        ? String.valueOf(InternalBackend.lacking(operation.name()).getMessage())
        : environment.host.waysOut(cause, caller.className());
  }

  private String library() {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    return location == null ? "" : " of " + location.getPath();
  }
}
