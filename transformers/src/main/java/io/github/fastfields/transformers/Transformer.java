package io.github.fastfields.transformers;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.rules.unsafe.contained.UnsafeErasure;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Rule;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** The engine behind every front end. Thread-safe; never throws on bad input. */
public final class Transformer {
  private static final int MAGIC = 0xCAFEBABE;
  private static final String REBUILD = "Check that the file is intact, or rebuild it.";

  private static final String REPORT =
      "If the JVM accepts the class, report this as a bug in fastfields.";

  private final Map<RuleId, Rule> rules;
  private final ClassFilter filter;
  private final Target target;

  public Transformer(Options options, Target target) {
    this(Rules.create(options.rules(), target), options.filter(), target);
  }

  Transformer(Map<RuleId, Rule> rules, ClassFilter filter, Target target) {
    this.rules = rules;
    this.filter = filter;
    this.target = target;
  }

  /** Applies the rules to one class file, and reads no other. */
  public Result transform(String name, byte[] bytes, String origin) {
    return transform(name, bytes, origin, Neighbours.none());
  }

  /**
   * Applies the rules to one class file. Calls with the same neighbours take turns.
   *
   * @param name the internal name that the class is expected to have, to report unreadable bytes
   * @param origin the jar or folder that it came from
   */
  public Result transform(String name, byte[] bytes, String origin, Neighbours neighbours) {
    synchronized (neighbours) {
      return rewrite(name, bytes, origin, neighbours);
    }
  }

  private Result rewrite(String name, byte[] bytes, String origin, Neighbours neighbours) {
    try {
      ClassReader reader = new AnyVersionReader(bytes);
      if (reader.readInt(0) != MAGIC) {
        return unreadable(new Failure(origin, dotted(name), "It is not a class file.", REBUILD));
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
      Rewriting rewriting = new Rewriting(bytes, reader, origin, neighbours);
      if (included) {
        Result result = rewriting.withAllThatWork(applicable);
        boolean mayErase = target.isSelfContained() && applicable.contains(RuleId.UNSAFE);
        return mayErase ? rewriting.withoutDeadUnsafe(result) : result;
      }
      Result result = rewriting.withAllThatWork(List.of(RuleId.UNSAFE));
      return result.discarded(Reason.EXCLUDED, result.failure());
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError problem) {
      // ASM answers malformed bytes with any of these, the last for a corrupt length.
      return unreadable(describe(problem, bytes, origin, dotted(name)));
    }
  }

  /**
   * False if {@link #transform} would surely find nothing. It parses no code, and is far cheaper.
   */
  public boolean mayFindSites(byte[] bytes) {
    try {
      ClassReader reader = new AnyVersionReader(bytes);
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

  private static Result unreadable(Failure failure) {
    return new Result(Map.of(), List.of(), failure);
  }

  private static Failure describe(Throwable problem, byte[] bytes, String origin, String name) {
    ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(bytes, 8));
    int version = header.getChar(6);
    if (header.getInt(0) == MAGIC && AnyVersionReader.isUnknown(version)) {
      String cause =
          "This class file of major version " + version + " holds something new (" + problem + ").";
      return new Failure(origin, name, cause, "Upgrade fastfields.");
    }
    return new Failure(
        origin, name, "The class file is malformed (" + problem + ").", REBUILD + " " + REPORT);
  }

  private static String dotted(String internalName) {
    return internalName.replace('/', '.');
  }

  /**
   * Runs rules on one class. A rule that throws may leave it half edited, so each try starts
   * afresh.
   */
  private final class Rewriting implements UnsafeErasure.NestmateRules {
    private final byte[] bytes;
    private final ClassReader reader;
    private final String origin;
    private final Neighbours neighbours;

    Rewriting(byte[] bytes, ClassReader reader, String origin, Neighbours neighbours) {
      this.bytes = bytes;
      this.reader = reader;
      this.origin = origin;
      this.neighbours = neighbours;
    }

    /** Throws only if the class itself cannot be parsed. */
    Result withAllThatWork(List<RuleId> chosen) {
      ClassEdit edit = parse();
      try {
        return apply(edit, chosen);
      } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError problem) {
        return oneByOne(chosen);
      }
    }

    /**
     * Writing the class may fail too, as when it grows too large, so the culprit is found by trial.
     */
    private Result oneByOne(List<RuleId> chosen) {
      List<RuleId> working = new ArrayList<>();
      List<Site> lost = new ArrayList<>();
      Set<RuleId> leftOut = EnumSet.noneOf(RuleId.class);
      StringBuilder cause = new StringBuilder();
      boolean onlyTooLarge = true;
      Result result = Result.UNTOUCHED;
      for (RuleId id : chosen) {
        working.add(id);
        ClassEdit edit = parse();
        try {
          result = apply(edit, working);
        } catch (RuntimeException
            | AssertionError
            | StackOverflowError
            | OutOfMemoryError problem) {
          working.remove(id);
          leftOut.add(id);
          for (Site site : edit.sites()) {
            if (site.rule() == id) {
              lost.add(site.keptBecause(Reason.CLASS_FAILED));
            }
          }
          boolean tooLarge =
              problem instanceof ClassTooLargeException
                  || problem instanceof MethodTooLargeException;
          onlyTooLarge &= tooLarge;
          cause.append(" The rule ").append(id.label()).append(" is left out: ");
          cause.append(
              tooLarge
                  ? "the class would pass a limit of the JVM (" + problem.getMessage() + ")."
                  : "it failed (" + problem + ").");
        }
      }
      if (leftOut.isEmpty()) {
        return result;
      }
      String remedy = onlyTooLarge ? "Split the class, or exclude it." : REPORT;
      lost.addAll(0, result.sites());
      return new Result(
          result.classes(),
          lost,
          new Failure(
              origin,
              dotted(reader.getClassName()),
              cause.substring(1),
              remedy,
              leftOut,
              result.changed()));
    }

    Result withoutDeadUnsafe(Result result) {
      return result.failure() != null ? result : UnsafeErasure.apply(parse(), bytes, result, this);
    }

    @Override
    public @Nullable Result rewriteNestmate(byte[] nestmate) {
      ClassReader other = new AnyVersionReader(nestmate);
      List<RuleId> chosen = applicableRules(new ClassScan(nestmate, other));
      return chosen.contains(RuleId.UNSAFE) && filter.accepts(dotted(other.getClassName()))
          ? new Rewriting(nestmate, other, origin, neighbours).withAllThatWork(chosen)
          : null;
    }

    private ClassEdit parse() {
      return new ClassEdit(bytes, origin, neighbours, target, filter);
    }

    private Result apply(ClassEdit edit, List<RuleId> chosen) {
      for (RuleId id : chosen) {
        edit.apply(id, Objects.requireNonNull(rules.get(id)));
      }
      return new Result(edit.toClasses(), edit.sites(), null);
    }
  }
}
