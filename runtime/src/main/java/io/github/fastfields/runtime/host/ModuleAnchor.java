package io.github.fastfields.runtime.host;

import java.io.PrintWriter;
import java.util.spi.ToolProvider;

/**
 * Makes the JVM resolve the runtime whenever it is on the module path. A rewritten automatic module
 * cannot require it, but every provider of a service that {@code java.base} uses is resolved. As a
 * tool, it prints the runtime's module.
 */
public final class ModuleAnchor implements ToolProvider {
  @Override
  public String name() {
    return "fastfields-runtime";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... arguments) {
    out.println(getClass().getModule());
    return 0;
  }
}
