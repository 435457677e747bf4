package io.github.fastfields.agent.host;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sites and failures so far. A class that is loaded again from the same place counts once. */
public final class SiteRegister {
  private final Map<String, Result> byClass = new ConcurrentHashMap<>();

  /** For every origin, its classes that name the JDK's flag. */
  private final Map<String, Set<String>> flagReaders = new ConcurrentHashMap<>();

  /** The classes that loaded while the stack or the heap was too full to rewrite them. */
  private final Set<String> missed = ConcurrentHashMap.newKeySet();

  public void addOrigin(String origin) {
    flagReadersIn(origin);
  }

  public void addMissed(String className) {
    missed.add(className);
  }

  public void add(String origin, String className, Result result) {
    flagReadersIn(origin);
    if (!result.sites().isEmpty() || result.failure() != null) {
      byClass.put(origin + "!" + className, new Result(Map.of(), result.sites(), result.failure()));
    }
  }

  /** Without the net, such a class may quietly stop using Unsafe. */
  public void lookForFlagIn(String origin, String className, byte[] bytes) {
    if (new String(bytes, StandardCharsets.ISO_8859_1).contains(UnsafeUse.FLAG_PROPERTY)) {
      flagReadersIn(origin).add(className.replace('/', '.'));
    }
  }

  private Set<String> flagReadersIn(String origin) {
    Set<String> first = ConcurrentHashMap.newKeySet();
    Set<String> earlier = flagReaders.putIfAbsent(origin, first);
    return earlier == null ? first : earlier;
  }

  public List<Input> inputs() {
    List<Input> inputs = new ArrayList<>();
    for (Map.Entry<String, Set<String>> readers : flagReaders.entrySet()) {
      List<Input.Notice> notices = new ArrayList<>();
      for (String name : readers.getValue()) {
        notices.add(new Input.Notice(name, UnsafeUse.READS_FLAG));
      }
      String origin = readers.getKey();
      inputs.add(new Input(origin, Input.of(origin).coordinates(), List.of(), notices));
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
          new Failure("unknown origin", name.replace('/', '.'), cause, "Load the class earlier."));
    }
    return failures;
  }
}
