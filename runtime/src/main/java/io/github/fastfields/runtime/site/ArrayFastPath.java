package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.PerClass;
import io.github.fastfields.runtime.host.Host;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.place.ArrayPlace;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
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
  public static Object[] constants(String element, String accessed) {
    ArrayPlace place = placeOf(element);
    return new Object[] {place.offset, place.handleFor(ValueType.valueOf(accessed)), place.shift()};
  }

  /** Takes a site's description, followed by its Unsafe method and the array's element type. */
  public static CallSite link(Class<?> companion, String[] parts) {
    SiteLog log = Host.current().logOf(LinkedSite.nameIn(parts, parts[5]));
    if (log != null) {
      log.meet(placeOf(parts[6]).subject);
    }
    MutableCallSite created = new MutableCallSite(test("neitherIsNull"));
    MutableCallSite earlier =
        SWITCHES.of(companion).putIfAbsent(Integer.valueOf(parts[4]), created);
    return earlier == null ? created : earlier;
  }

  /** Sends all of a site's accesses to its linked call, if it has a switch. */
  public static void switchOff(Class<?> companion, int siteIndex) {
    MutableCallSite found = SWITCHES.of(companion).get(siteIndex);
    if (found != null) {
      found.setTarget(test("never"));
    }
  }

  private static ArrayPlace placeOf(String element) {
    return ArrayPlace.ofClass(ValueType.valueOf(element).javaType().arrayType());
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
