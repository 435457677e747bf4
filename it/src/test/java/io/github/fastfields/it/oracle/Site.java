package io.github.fastfields.it.oracle;

import io.github.fastfields.it.oracle.Hierarchy.Slot;
import java.io.Serializable;

/** The generated method that makes a step's call. Its shape decides how the call is rewritten. */
interface Site extends Serializable {
  Site SHARED = new Shared();

  String methodName(Call call);

  /** Has the parameters of the call, so nothing is known of base and offset. */
  record Shared() implements Site {
    @Override
    public String methodName(Call call) {
      return call.id();
    }
  }

  /** Declares its base as an array. */
  record OnArray(Kind element) implements Site {
    @Override
    public String methodName(Call call) {
      return call.id() + "_" + element;
    }
  }

  /**
   * Reads its offset from a constant, and so takes no such argument.
   *
   * @param host the class that it is in
   * @param base the class that its base is declared as, or {@link #ANY_OBJECT} or {@link #THIS}
   */
  record OnField(Slot slot, int host, int base) implements Site {
    static final int ANY_OBJECT = -1;
    static final int THIS = -2;

    boolean onThis() {
      return base == THIS;
    }

    @Override
    public String methodName(Call call) {
      return "%s_%d_%s_%d_%d".formatted(call.name(), slot.owner(), slot.name(), host, base - THIS);
    }
  }
}
