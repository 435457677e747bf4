package io.github.fastfields.it.oracle;

import java.io.Serializable;
import java.util.List;

/**
 * One call of Unsafe.
 *
 * @param lastResort whether the documentation lists this access as having no supported equivalent
 */
record Step(Call call, List<Argument> arguments, Site site, boolean lastResort)
    implements Serializable {

  static Step shared(Call call, boolean lastResort, Argument... arguments) {
    return new Step(call, List.of(arguments), Site.SHARED, lastResort);
  }

  Step at(Site other) {
    return new Step(call, arguments, other, lastResort);
  }

  /** Whether it reads past an array, where each JVM has other bytes. */
  boolean readsAnything() {
    return call.name().startsWith("get")
        && arguments.stream()
            .anyMatch(
                argument ->
                    argument instanceof Argument.ElementOffset offset
                        && (offset.position() < 0
                            || offset.position() > World.BYTES - Math.max(call.kind().size, 1)));
  }
}
