package io.github.fastfields.runtime.reflect;

import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.PerClass;
import io.github.fastfields.runtime.host.Headroom;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@link Requests#REFLECTION}: one class's calls of one method of {@code Field}. It samples
 * the calls that its code does not make, and relinks for the fields that turn out hot. It demands
 * no Unsafe, since an accessible {@code Field} already gives its holder all that it does.
 */
public final class ReflectiveSite {
  /** With these three, every generated method stays under the size that HotSpot compiles. */
  private static final int FIELD_LIMIT = 512;

  private static final int CLASS_LIMIT = 256;
  private static final int FIELDS_PER_CLASS = 96;

  /** A prime, so that a loop over a few fields has each of them sampled. */
  private static final int CALLS_PER_SAMPLE = 1021;

  private static final int SAMPLES_TO_BE_HOT = 4;
  private static final int SAMPLED_FIELD_LIMIT = 4 * FIELD_LIMIT;

  /** After this many with no new hot field the site stops counting, which threads contend for. */
  private static final int FRUITLESS_SAMPLES = SAMPLES_TO_BE_HOT * SAMPLED_FIELD_LIMIT;

  private static final int LONGEST_PATIENCE = 512;

  private final MutableCallSite callSite;
  private final Class<?> companion;
  private final boolean writes;

  /** Object, or the primitive of a typed form. */
  private final Class<?> value;

  /** Racy on purpose. */
  private int misses;

  /**
   * Guards the fields below. Nobody waits for it, since reflection makes the access in the
   * meantime.
   */
  private final AtomicBoolean busy = new AtomicBoolean();

  /** Copies of a {@code Field} are equal, so they share one entry. */
  private final Map<Field, Integer> samples = new HashMap<>();

  private final Map<Class<?>, Map<String, HotField>> hot = new LinkedHashMap<>();
  private int fields;
  private int fieldsInCode;
  private int fruitless;

  /** Relinking throws compiled code away, so each one waits twice as many samples as the last. */
  private int patience = 16;

  private int waited;

  private ReflectiveSite(Class<?> companion, String method, MethodType type) {
    String suffix = method.substring("get".length()).toUpperCase(Locale.ROOT);
    this.callSite = new MutableCallSite(type);
    this.companion = companion;
    this.writes = method.startsWith("set");
    this.value = suffix.isEmpty() ? Object.class : ValueType.valueOf(suffix).javaType();
  }

  /** The call site for a method of {@code Field}, such as {@code getInt}. */
  public static CallSite link(Class<?> companion, String method, MethodType type) {
    ReflectiveSite site = new ReflectiveSite(companion, method, type);
    try {
      site.relink(true);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields cannot generate code for Field." + method, e);
    }
    return site.callSite;
  }

  /** Called by generated code, with an accessible field. */
  void missed(Field field, @Nullable Object base) {
    if (++misses >= CALLS_PER_SAMPLE) {
      misses = 0;
      if (busy.compareAndSet(false, true)) {
        try {
          sample(field, base);
        } catch (Throwable ignored) {
          // The site makes its original call, and the field is tried again later.
        } finally {
          busy.set(false);
        }
      }
    }
  }

  private void sample(Field field, @Nullable Object base) throws Throwable {
    fruitless++;
    Headroom.requireAmple();
    if (base != null && suits(field, base) && hasSpaceFor(field) && isHot(field)) {
      add(field, base);
    }
    if (fruitless >= FRUITLESS_SAMPLES) {
      samples.clear();
      relink(false);
    } else if (fields > fieldsInCode && ++waited >= patience) {
      waited = 0;
      patience = Math.min(patience * 2, LONGEST_PATIENCE);
      relink(true);
    }
  }

  /** Static fields, widening and writes to final fields are left to the JDK. */
  private boolean suits(Field field, Object base) {
    Class<?> owner = field.getDeclaringClass();
    return (field.getModifiers() & (Modifier.STATIC | (writes ? Modifier.FINAL : 0))) == 0
        && (value == Object.class || value == field.getType())
        && owner.isInstance(base)
        // Code that named a class of a shorter-lived loader would keep that loader alive.
        && PerClass.outlives(owner, companion.getClassLoader());
  }

  private boolean hasSpaceFor(Field field) {
    Map<String, HotField> siblings = hot.get(field.getDeclaringClass());
    return fields < FIELD_LIMIT
        && (siblings == null
            ? hot.size() < CLASS_LIMIT
            : siblings.size() < FIELDS_PER_CLASS && !siblings.containsKey(field.getName()));
  }

  private boolean isHot(Field field) {
    if (samples.size() == SAMPLED_FIELD_LIMIT) {
      samples.clear();
    }
    int count = samples.getOrDefault(field, 0) + 1;
    samples.put(field, count);
    return count >= SAMPLES_TO_BE_HOT;
  }

  private void add(Field field, Object base) throws Throwable {
    // Throws if the class's initialiser has failed, as every later access must.
    field.get(base);
    HotField added =
        writes
            ? HotField.toWrite(field, base, value)
            : HotField.toRead(field, base, callSite.type().returnType());
    Map<String, HotField> siblings =
        hot.getOrDefault(field.getDeclaringClass(), new LinkedHashMap<>());
    siblings.put(field.getName(), added);
    hot.put(field.getDeclaringClass(), siblings);
    samples.remove(field);
    fields++;
    fruitless = 0;
  }

  private void relink(boolean keepsSampling) throws ReflectiveOperationException {
    ReflectiveCode code =
        new ReflectiveCode(callSite.type(), companion, keepsSampling ? this : null);
    callSite.setTarget(code.generate(hot));
    fieldsInCode = fields;
  }
}
