package io.github.fastfields.report.model;

import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.transformers.model.Reason;
import java.util.List;

/** The causes that reports treat specially. They go by their codes, as in stored reports. */
final class Causes {
  /** The one method of Unsafe whose cause follows from its name alone. */
  static final String CLEANER = "invokeCleaner";

  static final Reason INVOKE_CLEANER =
      new Reason(
          Cause.INVOKE_CLEANER.code(), Cause.INVOKE_CLEANER.text(), Cause.INVOKE_CLEANER.remedy());

  static final String PROBABLE_BUG = Cause.PROBABLE_BUG.code();
  static final String FINAL_FIELD_FROM_26 = Cause.FINAL_FIELD_FROM_26.code();

  private Causes() {}

  /** A permit would let a probable bug corrupt the heap, and does nothing for the other two. */
  static boolean takesPermit(Call call) {
    return !List.of(PROBABLE_BUG, Cause.FLAT_FIELD.code()).contains(call.causeCode())
        && !lacksNativeAccess(call);
  }

  static boolean lacksNativeAccess(Call call) {
    return call.causeCode().equals(Cause.NATIVE_ACCESS_NOT_ENABLED.code());
  }

  /** Whether the call was made, and a flag is all that it takes to move it to supported API. */
  static boolean onlyNeedsNativeAccess(Call call) {
    return lacksNativeAccess(call) && call.end() != Call.End.REFUSED;
  }
}
