package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.ArrayMessage;
import io.github.fastfields.runtime.abi.FastPathMessage;
import io.github.fastfields.runtime.backend.PerClass;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.runtime.place.ArrayPlace;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Serves the sites whose companion accesses an array itself. The companion first asks a call site
 * whether to try; that one notes the array for the report, and can be switched off.
 */
public final class ArrayFastPath {
  private static final MethodType TEST =
      MethodType.methodType(boolean.class, Unsafe.class, Object.class);

  /** By companion and site index. */
  private static final PerClass<Map<Integer, MutableCallSite>> SWITCHES =
      new PerClass<>() {
        @Override
        protected Map<Integer, MutableCallSite> computeValue(Class<?> companion) {
          return new ConcurrentHashMap<>();
        }
      };

  private ArrayFastPath() {}

  /** The offset of an array's first element, the handle for an access, and the index shift. */
  public static Object[] constants(ArrayMessage array) {
    ArrayPlace place = ArrayPlace.ofElements(array.element());
    return new Object[] {place.offset, place.handleFor(array.accessed()), place.shift()};
  }

  public static CallSite link(Lookup companion, FastPathMessage path) {
    if (LinkedSite.hasNothingToGain() || !hasConstants(companion, path.holder())) {
      return new ConstantCallSite(test("never"));
    }
    SiteLog log =
        Host.current().logOf(SiteName.of(path.site(), path.operation()), companion.lookupClass());
    if (log != null) {
      log.meet(ArrayPlace.ofElements(path.element()).subject);
    }
    MutableCallSite created = new MutableCallSite(test("neitherIsNull"));
    MutableCallSite earlier =
        SWITCHES.of(companion.lookupClass()).putIfAbsent(path.site().index(), created);
    return earlier == null ? created : earlier;
  }

  private static boolean hasConstants(Lookup companion, @Nullable String holder) {
    try {
      if (holder == null) {
        return true;
      }
      Class<?> constants = companion.findClass(holder.replace('/', '.'));
      return (boolean)
          companion
              .findStaticVarHandle(constants, FastPathMessage.IS_COMPLETE, boolean.class)
              .get();
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return false;
    }
  }

  /** Sends all of a site's accesses to its linked call, if it has a switch. */
  public static void switchOff(Class<?> companion, int siteIndex) {
    MutableCallSite found = SWITCHES.of(companion).get(siteIndex);
    if (found != null) {
      found.setTarget(test("never"));
    }
  }

  private static MethodHandle test(String name) {
    try {
      return MethodHandles.lookup().findStatic(ArrayFastPath.class, name, TEST);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields' runtime is incomplete; copy its jar again", e);
    }
  }

  public static boolean neitherIsNull(@Nullable Unsafe unsafe, @Nullable Object base) {
    return unsafe != null && base != null;
  }

  public static boolean never(@Nullable Unsafe unsafe, @Nullable Object base) {
    return false;
  }
}
