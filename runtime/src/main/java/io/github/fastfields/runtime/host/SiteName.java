package io.github.fastfields.runtime.host;

import io.github.fastfields.runtime.abi.SiteMessage;

/**
 * Where a linked site is.
 *
 * @param className the binary name, with dots
 * @param line the source line, or 0
 * @param index its position among the class's sites, or {@link SiteMessage#SHARED} if it is none
 */
public record SiteName(String className, String method, int line, int index, String operation) {
  public static SiteName of(SiteMessage site, String operation) {
    return new SiteName(
        site.owner().replace('/', '.'), site.method(), site.line(), site.index(), operation);
  }

  public String place() {
    return className + "." + method + (line == 0 ? "" : " (line " + line + ")");
  }
}
