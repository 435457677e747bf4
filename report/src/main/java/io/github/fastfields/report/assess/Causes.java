package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Call;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.transformers.model.Reason;

/** The causes that reports treat specially, by the codes that stored reports have too. */
final class Causes {
  /** The one method of Unsafe whose cause follows from its name alone. */
  static final String CLEANER = "invokeCleaner";

  static final Reason INVOKE_CLEANER =
      new Reason(
          Cause.INVOKE_CLEANER.code(), Cause.INVOKE_CLEANER.text(), Cause.INVOKE_CLEANER.remedy());

  /** An access that does not fit the field that it hits. A permit would let it corrupt the heap. */
  static final String PROBABLE_BUG = "probable-bug";

  /** A write to a final field that this JDK allows, and that JDK 26 allows only with a flag. */
  static final String FINAL_FIELD_FROM_26 = "final-field-from-26";

  private Causes() {}

  static boolean lacksNativeAccess(Call call) {
    return call.causeCode().equals(Cause.NATIVE_ACCESS_NOT_ENABLED.code());
  }

  /** Whether the call was made, and a flag is all that it takes to move it to supported API. */
  static boolean onlyNeedsNativeAccess(Call call) {
    return lacksNativeAccess(call) && call.end() != Call.End.REFUSED;
  }
}
