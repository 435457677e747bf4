package io.github.fastfields.runtime.host;

import java.lang.module.ResolvedModule;
import java.net.URI;
import java.util.Optional;

/** Tells the JDK's modules from the application's. */
public final class JdkModules {
  private JdkModules() {}

  /**
   * By its loader and layer too, since {@code java-queue.jar} is a module named {@code java.queue}.
   */
  public static boolean contain(Module module) {
    String name = module.getName();
    if (name == null || !(name.startsWith("java.") || name.startsWith("jdk."))) {
      return false;
    }
    ClassLoader loader = module.getClassLoader();
    if (loader == null
        || loader == ClassLoader.getPlatformClassLoader()
        || module.getLayer() == null) {
      return true;
    }
    // The JDK's tools are in the application's loader, and only their location tells.
    Optional<ResolvedModule> resolved = module.getLayer().configuration().findModule(name);
    URI location = resolved.isEmpty() ? null : resolved.get().reference().location().orElse(null);
    return location != null && "jrt".equals(location.getScheme());
  }
}
