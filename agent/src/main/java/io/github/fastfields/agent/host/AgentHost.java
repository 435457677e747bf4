package io.github.fastfields.agent.host;

import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import java.lang.instrument.Instrumentation;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens packages to the runtime, and keeps what its sites tell. */
public final class AgentHost extends Host {
  private final Instrumentation instrumentation;
  private final Log log;

  /** By name, so that a class that many loaders define has one log. */
  private final Map<String, SiteLog> logs = new ConcurrentHashMap<>();

  private volatile boolean watching;

  public AgentHost(Instrumentation instrumentation, Log log) {
    this.instrumentation = instrumentation;
    this.log = log;
  }

  @Override
  public void open(Class<?> type) {
    Module agent = AgentHost.class.getModule();
    Module module = type.getModule();
    if (!module.isOpen(type.getPackageName(), agent)) {
      Map<String, Set<Module>> opens = Map.of(type.getPackageName(), Set.of(agent));
      instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
  }

  /** Counting costs time, so sites count only for a report. */
  public void watchSites() {
    watching = true;
  }

  @Override
  public @Nullable SiteLog logOf(SiteName site) {
    if (!watching) {
      return null;
    }
    SiteLog first = new SiteLog(site);
    SiteLog earlier = logs.putIfAbsent(site.place() + site.operation() + site.index(), first);
    return earlier == null ? first : earlier;
  }

  public Collection<SiteLog> logs() {
    return logs.values();
  }

  /** Libraries swallow the exceptions of their probes, and then only this line tells. */
  @Override
  public void refused(String message) {
    log.problem(message);
  }
}
