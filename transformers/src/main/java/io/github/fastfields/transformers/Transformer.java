package io.github.fastfields.transformers;

import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.model.ClassSource;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Rule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** The engine behind every front end. Thread-safe; never throws on bad input. */
public final class Transformer {
  private static final int MAGIC = 0xCAFEBABE;
  private static final String REBUILD = "Check that the file is intact, or rebuild it.";

  private final Map<RuleId, Rule> rules = new EnumMap<>(RuleId.class);
  private final ClassFilter filter;
  private final Target target;

  public Transformer(Options options, Target target) {
    for (RuleId id : options.rules()) {
      rules.put(id, Rules.create(id));
    }
    this.filter = options.filter();
    this.target = target;
  }

  /**
   * Applies the rules to one class file.
   *
   * @param name the internal name that the class is expected to have, to report unreadable bytes
   * @param origin the jar or folder that it came from
   */
  public Result transform(String name, byte[] bytes, String origin, ClassSource source) {
    ClassEdit edit = null;
    try {
      ClassReader reader = new ClassReader(bytes);
      if (reader.readInt(0) != MAGIC) {
        return failed(null, new Failure(origin, dotted(name), "It is not a class file.", REBUILD));
      }
      List<RuleId> applicable = applicableRules(new ClassScan(bytes, reader));
      if (applicable.isEmpty() || reader.getClassName().contains(Companion.MARKER)) {
        return Result.UNTOUCHED;
      }
      boolean included = filter.accepts(dotted(reader.getClassName()));
      // Of an excluded class, only the calls that the JDK will refuse are worth reporting.
      if (!included && !applicable.contains(RuleId.UNSAFE)) {
        return Result.UNTOUCHED;
      }
      edit = new ClassEdit(bytes, reader, origin, source, target, filter);
      for (Map.Entry<RuleId, Rule> rule : rules.entrySet()) {
        if (included ? applicable.contains(rule.getKey()) : rule.getKey() == RuleId.UNSAFE) {
          edit.apply(rule.getKey(), rule.getValue());
        }
      }
      return included
          ? new Result(edit.toClasses(), edit.sites(), null)
          : new Result(Map.of(), edit.sites(), null).discarded(Reason.EXCLUDED, null);
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError problem) {
      // ASM answers malformed bytes with any of these, the last for a corrupt length.
      return failed(edit, describe(problem, bytes, origin, dotted(name)));
    }
  }

  /**
   * False if {@link #transform} would surely find nothing. It parses no code, and is far cheaper.
   */
  public boolean mayFindSites(byte[] bytes) {
    try {
      ClassReader reader = new ClassReader(bytes);
      return reader.readInt(0) != MAGIC || !applicableRules(new ClassScan(bytes, reader)).isEmpty();
    } catch (RuntimeException malformed) {
      return true;
    }
  }

  private List<RuleId> applicableRules(ClassScan scan) {
    List<RuleId> applicable = new ArrayList<>();
    for (Map.Entry<RuleId, Rule> rule : rules.entrySet()) {
      if (rule.getValue().mayApply(scan)) {
        applicable.add(rule.getKey());
      }
    }
    return applicable;
  }

  private static Result failed(@Nullable ClassEdit edit, Failure failure) {
    List<Site> found = edit == null ? List.of() : edit.sites();
    return new Result(Map.of(), found, null).discarded(Reason.CLASS_FAILED, failure);
  }

  private static Failure describe(Throwable problem, byte[] bytes, String origin, String name) {
    String message = String.valueOf(problem.getMessage());
    if (message.startsWith("Unsupported class file") && bytes[0] == (byte) 0xCA) {
      return new Failure(origin, name, message + ".", "Upgrade fastfields.");
    }
    if (problem instanceof ClassTooLargeException || problem instanceof MethodTooLargeException) {
      String cause = "Rewritten, it would pass a limit of the JVM (" + message + ").";
      return new Failure(origin, name, cause, "Exclude the class, or turn off a rule.");
    }
    String remedy = REBUILD + " If the JVM accepts it, report this as a bug in fastfields.";
    return new Failure(origin, name, "The class file is malformed (" + problem + ").", remedy);
  }

  private static String dotted(String internalName) {
    return internalName.replace('/', '.');
  }
}
