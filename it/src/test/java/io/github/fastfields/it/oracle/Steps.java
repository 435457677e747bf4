package io.github.fastfields.it.oracle;

import io.github.fastfields.it.oracle.Argument.Address;
import io.github.fastfields.it.oracle.Argument.ArrayOf;
import io.github.fastfields.it.oracle.Argument.ElementOffset;
import io.github.fastfields.it.oracle.Argument.Expected;
import io.github.fastfields.it.oracle.Argument.FieldOffset;
import io.github.fastfields.it.oracle.Argument.Instance;
import io.github.fastfields.it.oracle.Argument.Literal;
import io.github.fastfields.it.oracle.Argument.NewBuffer;
import io.github.fastfields.it.oracle.Argument.Reflected;
import io.github.fastfields.it.oracle.Argument.StaticBase;
import io.github.fastfields.it.oracle.Argument.Value;
import io.github.fastfields.it.oracle.Hierarchy.Slot;
import io.github.fastfields.it.oracle.Site.OnArray;
import io.github.fastfields.it.oracle.Site.OnField;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Draws steps whose effect is the same in every object layout. */
final class Steps {
  static final Thread.State NO_STRING = Thread.State.BLOCKED;

  private static final Argument NULL = new Literal(null);
  private static final long ANY_BITS = -1;

  /** HotSpot's compilers disagree on what other bytes mean in a boolean. */
  private static final long BOOLEAN_BITS = 0x0101010101010101L;

  private final Hierarchy hierarchy;
  private final SplittableRandom random;

  Steps(Hierarchy hierarchy, long seed) {
    this.hierarchy = hierarchy;
    this.random = new SplittableRandom(seed);
  }

  Step any() {
    return switch (random.nextInt(10)) {
      case 0, 1, 2, 3 -> onAnyField();
      case 4, 5, 6 -> onAnyArray();
      case 7 -> inNativeMemory(pick(Call.ACCESSES, call -> !call.kind().isReference()));
      case 8 -> random.nextBoolean() ? copy() : fill();
      default -> oddity();
    };
  }

  private Step onAnyField() {
    Slot slot = pick(hierarchy.slots());
    Kind declared = slot.kind();
    Predicate<Kind> fits =
        switch (random.nextInt(6)) {
          case 0 ->
              kind -> kind.size <= declared.size && kind.isReference() == declared.isReference();
          case 1, 2 -> kind -> kind.size == declared.size;
          default -> kind -> kind == erased(declared);
        };
    // Compiled code may or may not see a write to a static final.
    boolean readOnly = slot.isStatic() && slot.isFinal();
    Call call = pick(Call.WITH_BASE, it -> fits.test(it.kind()) && !(readOnly && it.writes()));
    if (slot.isStatic() || random.nextBoolean()) {
      return onField(call, slot, Site.SHARED);
    }
    int relative = pick(hierarchy.familyOf(slot.owner()));
    int base = pick(List.of(OnField.THIS, OnField.ANY_OBJECT, slot.owner(), relative));
    int anywhere = random.nextInt(hierarchy.shapes().size());
    int host = pick(List.of(slot.owner(), base == OnField.THIS ? relative : anywhere));
    return onField(call, slot, new OnField(slot, host, base));
  }

  Step onField(Call call, Slot slot, Site site) {
    int declared = OnField.ANY_OBJECT;
    if (site instanceof OnField own) {
      declared = own.onThis() ? own.host() : own.base();
    }
    boolean twin = declared == OnField.ANY_OBJECT && random.nextInt(5) == 0;
    int actual = pick(hierarchy.familyOf(declared < 0 ? slot.owner() : declared));
    Argument base =
        slot.isStatic() ? new StaticBase(slot) : new Instance(Hierarchy.className(actual, twin));
    boolean partial = call.kind().size < slot.kind().size;
    int bytesIn =
        partial && site.equals(Site.SHARED)
            ? position(slot.kind().size, call.kind().size, true)
            : 0;
    boolean lastResort = partial || (slot.isFinal() && call.isAtomicUpdate());
    return access(call, base, new FieldOffset(slot, bytesIn), slot.kind(), lastResort).at(site);
  }

  private Step onAnyArray() {
    Kind element = pick(List.of(Kind.values()));
    Kind accessed = element.isReference() || random.nextBoolean() ? element : pick(Kind.PRIMITIVES);
    Call call = pick(Call.WITH_BASE, it -> it.kind() == erased(accessed));
    Site site = random.nextBoolean() ? Site.SHARED : new OnArray(element);
    int oddity = element.isReference() ? -1 : random.nextInt(8);
    if (oddity == 0) {
      return inNativeMemory(call).at(site);
    }
    return (oddity == 1 ? outside(call.plainRead(), element) : onArray(call, element)).at(site);
  }

  /** A read that begins before an array's elements or ends after them. */
  Step outside(Call read, Kind element) {
    int size = read.kind().size;
    int position = pick(List.of(-1, -size, World.BYTES - size + 1, World.BYTES));
    return Step.shared(read, true, new ArrayOf(element), new ElementOffset(element, position));
  }

  private static Kind erased(Kind declared) {
    return declared.isReference() ? Kind.OBJECT : declared;
  }

  Step onArray(Call call, Kind element) {
    int size = call.kind().size;
    // Some processors trap on a misaligned atomic.
    boolean aligned = !call.isPlain() || random.nextBoolean();
    int position = position(World.BYTES, Math.max(size, 1), aligned);
    boolean tooWide = !call.isPlain() && size > element.size;
    return access(
        call, new ArrayOf(element), new ElementOffset(element, position), element, tooWide);
  }

  Step inNativeMemory(Call call) {
    Address address = new Address(position(World.BYTES, call.kind().size, !call.isPlain()));
    return access(call, NULL, address, call.kind(), false);
  }

  private Step access(
      Call call, Argument base, Argument offset, Kind declared, boolean lastResort) {
    List<Argument> arguments = new ArrayList<>(call.hasBase() ? List.of(base) : List.of());
    arguments.add(offset);
    if (call.operands() == 2) {
      Step read = Step.shared(call.plainRead(), false, base, offset);
      arguments.add(new Expected(read, value(call.kind(), declared)));
    }
    boolean illTyped = declared == Kind.STRING && call.operands() == 1 && random.nextInt(8) == 0;
    if (illTyped) {
      arguments.add(new Literal(NO_STRING));
    } else if (call.writes()) {
      arguments.add(value(declared.isReference() ? declared : call.kind(), declared));
    }
    boolean addsToBooleans = declared == Kind.BOOLEAN && call.name().startsWith("getAndAdd");
    if (addsToBooleans) {
      arguments.set(2, new Value(call.kind(), 0, 0));
    }
    return new Step(call, arguments, Site.SHARED, lastResort || illTyped);
  }

  private Step copy() {
    int bytes = random.nextInt(World.BYTES + 1);
    int from = position(World.BYTES - bytes + 1, 1, false);
    int to = position(World.BYTES - bytes + 1, 1, false);
    Argument length = new Literal((long) bytes);
    if (random.nextInt(6) == 0) {
      return Step.shared(
          Call.named("copyMemory", 3), false, new Address(from), new Address(to), length);
    }
    Kind source = elementOrNative();
    Kind drawn = random.nextBoolean() ? source : elementOrNative();
    Kind target = drawn == Kind.BOOLEAN ? source : drawn;
    return Step.shared(
        Call.named("copyMemory", 5),
        false,
        baseOf(source),
        offsetIn(source, from),
        baseOf(target),
        offsetIn(target, to),
        length);
  }

  private Step fill() {
    int bytes = random.nextInt(World.BYTES + 1);
    Kind element = elementOrNative();
    Argument start = offsetIn(element, position(World.BYTES - bytes + 1, 1, false));
    Argument length = new Literal((long) bytes);
    Argument value = value(Kind.BYTE, element);
    return element == null && random.nextBoolean()
        ? Step.shared(Call.named("setMemory", 3), false, start, length, value)
        : Step.shared(Call.named("setMemory", 4), false, baseOf(element), start, length, value);
  }

  /** Wrong arguments, which must throw the same, and the calls that fit nowhere else. */
  private Step oddity() {
    Slot slot = pick(hierarchy.slots());
    Argument zero = new Literal(0L);
    Argument size = new Literal(pick(List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 62)));
    Argument noArray = pick(List.of(new ArrayOf(Kind.OBJECT), new Literal("no array")));
    Argument bytes = new ArrayOf(Kind.BYTE);
    Argument negative = new Literal(-1L);
    Argument filler = value(Kind.BYTE, Kind.BYTE);
    Argument field = random.nextBoolean() ? NULL : new Reflected(slot);
    return pick(
        List.of(
            supported(slot.isStatic() ? "objectFieldOffset" : "staticFieldOffset", field),
            supported(slot.isStatic() ? "objectFieldOffset" : "staticFieldBase", field),
            supported("arrayBaseOffset", pick(List.of(NULL, new Literal(String.class)))),
            supported("allocateMemory", size),
            supported("reallocateMemory", zero, size),
            supported("freeMemory", zero),
            supported("setMemory", noArray, zero, zero, filler),
            supported("setMemory", bytes, negative, zero, filler),
            supported("setMemory", new Address(0), negative, filler),
            supported("copyMemory", noArray, zero, bytes, zero, zero),
            supported("copyMemory", bytes, zero, bytes, negative, zero),
            supported("copyMemory", new Address(0), new Address(0), negative),
            supported("copyMemory", zero, zero, zero),
            supported("invokeCleaner", pick(List.of(NULL, new NewBuffer(false)))),
            Step.shared(Call.named("invokeCleaner", 1), true, new NewBuffer(true))));
  }

  private static Step supported(String name, Argument... arguments) {
    return Step.shared(Call.named(name, arguments.length), false, arguments);
  }

  private Kind elementOrNative() {
    return random.nextInt(4) == 0 ? null : pick(Kind.PRIMITIVES);
  }

  private static Argument baseOf(Kind element) {
    return element == null ? NULL : new ArrayOf(element);
  }

  private static Argument offsetIn(Kind element, int position) {
    return element == null ? new Address(position) : new ElementOffset(element, position);
  }

  private Argument value(Kind kind, Kind declared) {
    return new Value(kind, random.nextLong(), declared == Kind.BOOLEAN ? BOOLEAN_BITS : ANY_BITS);
  }

  /** Where {@code size} bytes fit into {@code space}; often the first or the last such place. */
  private int position(int space, int size, boolean aligned) {
    int last = space - size;
    int position = pick(List.of(0, last, random.nextInt(last + 1), random.nextInt(last + 1)));
    return aligned ? position - position % size : position;
  }

  private <T> T pick(List<T> choices, Predicate<T> wanted) {
    return pick(choices.stream().filter(wanted).toList());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
