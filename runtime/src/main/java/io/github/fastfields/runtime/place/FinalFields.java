package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.backend.Backends;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whether reflection may write a final instance field. From JDK 26 on that warns (JEP 500). */
final class FinalFields {
  private static final int FIRST_JDK_THAT_WARNS = 26;

  private FinalFields() {}

  static boolean mayBeWritten(Class<?> holder) {
    if (Runtime.version().feature() < FIRST_JDK_THAT_WARNS) {
      return true;
    }
    List<String> arguments = Backends.CURRENT.jvmArguments();
    // A package that was opened only at run time does not qualify.
    boolean isOpen = holder.getModule().isOpen(holder.getPackageName());
    return arguments != null
        && isOpen
        && enable(arguments, FinalFields.class.getModule().getName());
  }

  /** Whether the JVM's options let a module, or with null the unnamed ones, write final fields. */
  static boolean enable(List<String> jvmArguments, @Nullable String module) {
    for (String argument : jvmArguments) {
      List<String> words = List.of(argument.replace('=', ',').split(",", -1));
      if (argument.equals("--illegal-final-field-mutation=allow")
          || (words.get(0).equals("--enable-final-field-mutation")
              && words.contains(Objects.requireNonNullElse(module, "ALL-UNNAMED")))) {
        return true;
      }
    }
    return false;
  }
}
