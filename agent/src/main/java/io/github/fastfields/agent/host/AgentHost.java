package io.github.fastfields.agent.host;

import io.github.fastfields.report.text.Permit;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the runtime the internal Unsafe and the policy, and keeps what its sites tell. */
public final class AgentHost extends Host {
  private final Instrumentation instrumentation;
  private final Log log;

  private final SiteLogs logs = new SiteLogs();

  private volatile AgentOptions options;

  public AgentHost(Instrumentation instrumentation, Log log, AgentOptions options) {
    this.instrumentation = instrumentation;
    this.log = log;
    this.options = options;
  }

  public void follow(AgentOptions next) {
    options = next;
  }

  /** Opens the package of a class to the agent. */
  public void open(Class<?> type) {
    Module agent = AgentHost.class.getModule();
    Module module = type.getModule();
    if (!module.isOpen(type.getPackageName(), agent)) {
      Map<String, Set<Module>> opens = Map.of(type.getPackageName(), Set.of(agent));
      instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
  }

  /** Exports the JDK's internal Unsafe to one module. */
  public void exportInternalsTo(Module module) {
    Module base = Object.class.getModule();
    if (!base.isExported(InternalBackend.PACKAGE, module)) {
      Map<String, Set<Module>> exports = Map.of(InternalBackend.PACKAGE, Set.of(module));
      instrumentation.redefineModule(base, Set.of(), exports, Map.of(), Set.of(), Map.of());
    }
  }

  /** The JVM's options, or none if it will not tell. The supported way would start JMX. */
  public List<String> jvmArguments() {
    try {
      Class<?> vm = Class.forName(InternalBackend.PACKAGE + ".VM");
      String[] arguments = (String[]) vm.getMethod("getRuntimeArguments").invoke(null);
      return arguments == null ? List.of() : List.of(arguments);
    } catch (ReflectiveOperationException notExported) {
      return List.of();
    }
  }

  /** Never runs an application's loader, whose locks the calling thread knows nothing of. */
  @Override
  public Class<?> classNamed(String name, @Nullable ClassLoader loader)
      throws ClassNotFoundException {
    if (loader == null || ClassLoaders.isWhollyJdk(loader)) {
      return super.classNamed(name, loader);
    }
    Class<?> loaded = ClassLoaders.findLoaded(loader, name);
    if (loaded == null) {
      throw new ClassNotFoundException(name);
    }
    return loaded;
  }

  @Override
  public long sizeOf(Object object) {
    return instrumentation.getObjectSize(object);
  }

  /** Counting costs time, so sites count only for a report. */
  @Override
  public @Nullable SiteLog logOf(SiteName site, Class<?> caller) {
    return options.reportsAtExit() ? logs.of(site, caller) : null;
  }

  @Override
  public boolean notesCallers() {
    return options.reportsAtExit() && options.link();
  }

  public SiteLogs logs() {
    return logs;
  }

  @Override
  public boolean permits(Cause cause, @Nullable String className) {
    AgentOptions now = options;
    return !now.strict() || now.permits().cover(cause, className);
  }

  @Override
  public String waysOut(Cause cause, String className) {
    if (Environment.current().internal == null) {
      return "Start the fastfields agent first, with -javaagent.";
    }
    Permits.Grant cut = options.permits().cutShortOf(cause, className);
    return (cut == null
            ? ""
            : "The permit "
                + cut.text()
                + " is for the outer class; a shell may have cut it at $. ")
        + "Ways out: add permit="
        + Permit.entry(cause.code(), className)
        + " to the agent's options, run the agent without strict=true, or upgrade or configure that library."
        + (cause.breaksHeapSafety()
            ? " With that permit, a bug in the class can corrupt the heap."
            : "");
  }

  /** Libraries swallow the exceptions of their probes, and then only this line tells. */
  @Override
  public void refused(String message) {
    log.problem(message);
  }
}
