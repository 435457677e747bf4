package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.host.Headroom;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Tells every site once Unsafe has stored a value that a type forbids, such as a marker of another
 * class or a boolean of 2. The JIT trusts the declared type behind a VarHandle, or of an array that
 * has been tested, so such reads would be wrong where the original ones were right.
 */
final class IllTypedHeap {
  private static final Set<AccessSite> SITES =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private static volatile boolean isIllTyped;
  private static volatile boolean isEverySiteTold;

  private IllTypedHeap() {}

  static void watch(AccessSite site) throws ReflectiveOperationException {
    SITES.add(site);
    check(site);
  }

  /** Call it after giving a site new code, which may have been made before the store. */
  static void check(AccessSite site) throws ReflectiveOperationException {
    if (isIllTyped) {
      site.distrustTypes();
    }
  }

  /** Call it before such a store. */
  static void expectStore() {
    if (isEverySiteTold) {
      return;
    }
    Headroom.require();
    isIllTyped = true;
    try {
      for (AccessSite site : SITES.toArray(new AccessSite[0])) {
        site.distrustTypes();
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields cannot generate a call of Unsafe", e);
    }
    isEverySiteTold = true;
  }
}
