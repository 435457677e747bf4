/** What classes that fastfields has rewritten call. */
module io.github.fastfields.runtime {
  requires jdk.unsupported;
  requires static java.management;
  requires static org.jspecify;
  // The jar has a copy of its own.
  requires static org.objectweb.asm;

  exports io.github.fastfields.runtime;

  provides java.util.spi.ToolProvider with
      io.github.fastfields.runtime.host.ModuleAnchor;
}
