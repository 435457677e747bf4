package io.github.fastfields.runtime.host;

/**
 * Where a linked site is.
 *
 * @param className the binary name, with dots
 * @param line the source line, or 0
 * @param index its position among the class's sites
 */
public record SiteName(String className, String method, int line, int index, String operation) {
  public String place() {
    return className + "." + method + (line == 0 ? "" : " (line " + line + ")");
  }
}
