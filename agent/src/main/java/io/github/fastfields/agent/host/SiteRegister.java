package io.github.fastfields.agent.host;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The sites and failures so far, within the bounds of {@link Folding}. A class that is loaded again
 * from the same place counts once.
 */
public final class SiteRegister {
  /** Of origins and of missed classes, each. */
  private static final int MOST_NAMES = 5000;

  private final Folding folding = new Folding();
  private final Map<String, Result> byClass = new ConcurrentHashMap<>();
  private final LongAdder foldedClasses = new LongAdder();

  private final Set<String> origins = ConcurrentHashMap.newKeySet();

  /** The classes that loaded while the stack or the heap was too full to rewrite them. */
  private final Set<String> missed = ConcurrentHashMap.newKeySet();

  /** Each jar is read once, for the first report that lists it. */
  private final Map<String, Input> described = new ConcurrentHashMap<>();

  public void addOrigin(String origin) {
    if (!origins.contains(origin)) {
      origins.add(origins.size() < MOST_NAMES ? origin : OriginNames.OTHERS);
    }
  }

  public void addMissed(String className) {
    missed.add(missed.size() < MOST_NAMES ? className : "(others)");
  }

  public void add(String origin, String className, Result result) {
    addOrigin(origin);
    if (result.sites().isEmpty() && result.failure() == null) {
      return;
    }
    String key = origin + "!" + className;
    Result earlier = byClass.get(key);
    Folding.Name name =
        earlier == null ? folding.nameOf(origin, className.replace('/', '.')) : null;
    if (name != null && name.isFolded()) {
      addFolded(name, result);
    } else {
      put(key, result.sites(), result.failure());
    }
  }

  /** Keeps one site of each kind, and one failure, so that the state is no better than it is. */
  private void addFolded(Folding.Name name, Result result) {
    foldedClasses.increment();
    String prefix = name.origin() + "!" + name.className() + " ";
    for (Site site : result.sites()) {
      Decision decision = site.decision();
      Reason reason = decision.reason();
      // Other rules name a type or a field as their operation, and there is no end of those.
      String operation = site.rule() == RuleId.UNSAFE ? decision.operation() : "";
      String key =
          prefix + site.rule() + site.outcome() + operation + (reason == null ? "" : reason.code());
      if (!byClass.containsKey(key)) {
        put(
            key,
            List.of(
                new Site(
                    name.origin(), name.className(), "", "", null, 0, site.rule(), 0, decision)),
            null);
      }
    }
    Failure failure = result.failure();
    if (failure != null) {
      put(
          prefix + failure.rulesLeftOut(),
          List.of(),
          new Failure(
              name.origin(),
              name.className(),
              failure.cause(),
              failure.remedy(),
              failure.rulesLeftOut(),
              failure.partlyRewritten()));
    }
  }

  private void put(String key, List<Site> sites, @Nullable Failure failure) {
    Result earlier = byClass.put(key, new Result(Map.of(), sites, failure));
    folding.count(
        Math.max(sites.size(), 1) - (earlier == null ? 0 : Math.max(earlier.sites().size(), 1)));
  }

  public List<Input> inputs() {
    List<Input> inputs = new ArrayList<>();
    for (String origin : origins) {
      Input input = described.get(origin);
      if (input == null) {
        input = Input.of(origin).withChecksum();
        described.put(origin, input);
      }
      inputs.add(input);
    }
    return inputs;
  }

  public List<Site> sites() {
    List<Site> sites = new ArrayList<>();
    for (Result result : byClass.values()) {
      sites.addAll(result.sites());
    }
    return sites;
  }

  public List<Failure> failures() {
    List<Failure> failures = new ArrayList<>();
    for (Result result : byClass.values()) {
      if (result.failure() != null) {
        failures.add(result.failure());
      }
    }
    for (String name : missed) {
      String cause =
          "It loaded while the stack or the heap was nearly full, and was left as it is.";
      failures.add(
          new Failure(
              OriginNames.UNKNOWN, name.replace('/', '.'), cause, "Load the class earlier."));
    }
    return failures;
  }

  public Run.Folded folded() {
    return new Run.Folded(folding.patterns(), foldedClasses.sum());
  }
}
