package io.github.fastfields.agent.host;

import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The logs of all sites, by name, so that a class that many loaders define has one. */
public final class SiteLogs {
  private final Map<String, SiteLog> logs = new ConcurrentHashMap<>();
  private final Folding folding = new Folding();
  private volatile @Nullable Runnable beforeProbableBug;

  /** The log of a site in that class. Folded classes share one for each method of Unsafe. */
  public SiteLog of(SiteName site, Class<?> caller) {
    boolean unseen = site.className().equals(Call.UNSEEN_CALLER);
    String origin = unseen ? OriginNames.UNSEEN : Origin.of(caller).name();
    SiteLog known = logs.get(keyOf(site, origin));
    if (known != null) {
      return known;
    }
    Folding.Name name =
        unseen
            ? new Folding.Name(origin, site.className(), false)
            : folding.nameOf(origin, site.className());
    SiteName listed =
        name.isFolded()
            ? new SiteName(name.className(), "", 0, Math.min(site.index(), 0), site.operation())
            : site;
    SiteLog first =
        new SiteLog(listed, name.origin()) {
          @Override
          protected void beforeProbableBug() {
            Runnable task = beforeProbableBug;
            if (task != null) {
              task.run();
            }
          }
        };
    SiteLog earlier = logs.putIfAbsent(keyOf(listed, name.origin()), first);
    if (earlier != null) {
      return earlier;
    }
    folding.count(1);
    return first;
  }

  /** The task runs on the program's thread, before each new kind of such access is made. */
  public void beforeProbableBug(Runnable task) {
    beforeProbableBug = task;
  }

  public Collection<SiteLog> all() {
    return logs.values();
  }

  /** The names that stand for folded classes. */
  public List<String> patterns() {
    return folding.patterns();
  }

  public static CodeLocation locationOf(SiteLog log) {
    SiteName name = log.name();
    return new CodeLocation(
        log.origin(), name.className(), name.method(), null, name.line(), name.operation());
  }

  private static String keyOf(SiteName site, String origin) {
    return origin + "!" + site.place() + site.operation() + site.index();
  }
}
