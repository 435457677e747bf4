/** What classes that fastfields has rewritten call. */
module io.github.fastfields.runtime {
  requires jdk.unsupported;
  requires static java.management;
  requires static org.jspecify;

  exports io.github.fastfields.runtime;

  provides java.util.spi.ToolProvider with
      io.github.fastfields.runtime.host.ModuleAnchor;
}
